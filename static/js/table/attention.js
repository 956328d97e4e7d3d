// Tells a player what happened and when it is their turn: by live region, title and lesson pointer.
import { byId, emit, mark, on } from "./dom.js";

const SPOKEN_MS = 4000; // No longer than a peek lasts, as a line may name a card.
const title = document.title;
let last = {};
let wakeLock = null;

function say(text) {
  const line = document.createElement("p");
  line.textContent = text;
  byId("announcer").append(line);
  setTimeout(() => line.remove(), SPOKEN_MS);
}

on("say", ({ text }) => say(text));

on("frame", ({ cues }) => {
  const tip = document.querySelector(".tip");
  const now = {
    prompt: document.querySelector("#prompt.yours")?.textContent,
    tip: tip?.firstElementChild.textContent,
    headline: byId("headline")?.textContent,
  };
  for (const cue of cues) if (cue.text) say(cue.text);
  for (const [key, text] of Object.entries(now)) if (text && text !== last[key]) say(text);
  if (now.prompt && !last.prompt) emit("turn");
  last = now;
  document.title = now.prompt ? `● Your turn · ${title}` : title;
  mark("is-pointed", ...(tip?.dataset.point.split(" ").map(byId) ?? []));
  stayAwake();
});

// The wake lock needs HTTPS, and is let go whenever the tab is hidden.
async function stayAwake() {
  if (wakeLock || document.hidden || !navigator.wakeLock || !byId("felt")) return;
  wakeLock = navigator.wakeLock.request("screen").catch(() => null);
  (await wakeLock)?.addEventListener("release", () => (wakeLock = null));
}

document.addEventListener("visibilitychange", stayAwake);
