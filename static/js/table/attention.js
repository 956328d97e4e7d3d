// Tells a player what happened and when it is their turn: by live region, title and pointer.
import { all, byId, emit, mark, on, room } from "./dom.js";

const SPOKEN_MS = 4000; // No longer than a peek lasts, as a line may name a card.
const SHOUT_MS = 1800;
const title = document.title;
const yourTurn = gettext("Your turn");
let last = {};
let states = new Map();
let hinted = null; // { controls, seen, prompt }
let hasMovedSinceAsking = false;

function say(text) {
  const line = document.createElement("p");
  line.textContent = text;
  byId("announcer").append(line);
  setTimeout(() => line.remove(), SPOKEN_MS);
}

// Over the name of whoever shouts, and so clear of the cards and of the sentence that explains it.
function shout({ shout: textContent, shouter, sound }) {
  const plate = byId(`plate-${shouter}`)?.getBoundingClientRect();
  if (!plate?.width) return;
  document.querySelector(".shout")?.remove();
  const banner = Object.assign(document.createElement("p"), { className: `shout ${sound}-sound`, textContent });
  banner.setAttribute("aria-hidden", "true"); // The live region has said it.
  document.body.append(banner);
  const [across, down] = [banner.offsetWidth / 2 + 4, banner.offsetHeight / 2 + 6];
  const left = Math.min(Math.max(plate.left + plate.width / 2, across), innerWidth - across);
  Object.assign(banner.style, { left: `${left}px`, top: `${Math.max(plate.top + plate.height / 2, down)}px` });
  setTimeout(() => banner.remove(), SHOUT_MS);
}

// Rivals peek and tap at any time, so a hint outlasts their moves while the same choice is asked for.
const hintHolds = () => hinted.seen >= Number(room.dataset.seen) || (hinted.prompt && hinted.prompt === last.prompt);

// A lesson lights up one control at a time: the first of its steps that isn't pressed yet.
// A hint lights up all of its controls.
function point() {
  if (hinted && !hintHolds()) hinted = null;
  if (hinted) return mark("is-pointed", ...hinted.controls.split(" ").map(byId));
  const steps = document.querySelector(".tip")?.dataset.point.split(" ").map(byId) ?? [];
  mark("is-pointed", steps.find((control) => !control?.matches(".is-armed, .is-chosen")));
}

room.addEventListener("click", () => requestAnimationFrame(point));

// Only very large text, or a crowd of long names, makes a table scroll.
on("turn", () => byId("dock").scrollIntoView({ block: "nearest" }));

on("hint", (hint) => {
  hinted = hasMovedSinceAsking ? null : { ...hint, prompt: last.prompt };
  point();
});

room.addEventListener("htmx:beforeSend", ({ target }) => (hasMovedSinceAsking &&= target.id !== "hint"));

on("sent", () => {
  hasMovedSinceAsking = true;
  hinted = null;
});

on("say", ({ text }) => say(text));

// An element's `data-spoken` is said when it changes, and not when the element first appears.
function sayChanges() {
  const before = states;
  states = new Map(all("[data-spoken]").map((each) => [each.id, each.dataset.spoken]));
  for (const [id, text] of states) if (text && before.has(id) && text !== before.get(id)) say(text);
}

on("frame", ({ cues }) => {
  const now = {
    prompt: document.querySelector("#prompt.yours")?.textContent,
    tip: document.querySelector(".tip p")?.textContent,
    chapter: document.querySelector(".tip .mark")?.ariaLabel,
    headline: byId("headline")?.textContent,
  };
  for (const cue of cues) if (cue.text) say(cue.text);
  for (const cue of cues) if (cue.shout) shout(cue);
  for (const [key, text] of Object.entries(now)) if (text && text !== last[key]) say(text);
  sayChanges();
  if (now.prompt && !last.prompt) emit("turn");
  last = now;
  document.title = now.prompt ? `● ${yourTurn} · ${title}` : title;
  requestAnimationFrame(point); // After the other modules have put their classes back.
});
