// A television. It has a room's frames, motion and sound, and no way to make a move. It changes
// rooms without leaving the page, as a browser that loads a new one may hold its sound back again.
import "./table/attention.js";
import "./table/countdown.js";
import "./table/reveal.js";
import { checkAwake } from "./big_screen.js";
import { csrfToken, newPressId } from "./forms.js";
import { ask } from "./notices.js";
import { isSupported } from "./table/dial.js";
import { all, byId, emit, on, room } from "./table/dom.js";
import { receive } from "./table/frames.js";
import { connect, redial } from "./table/socket.js";
import { wake } from "./table/sound.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 10_000;
const SOUND_MS = 1000;
let isAsking = false;
let askedAt = -Infinity;
let seated = all(".chair:not(.is-free)").length;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The page that the server now has for this television, or nothing if it can't be had just now. */
async function fetchPage(fields, pressId) {
  try {
    const request = { method: "POST", body: new URLSearchParams(fields), headers: { "X-CSRFToken": csrfToken(), "Press-Id": pressId } };
    const response = await fetch(location.pathname, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.status < 500 ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

async function findRoom(fields) {
  if (isAsking) return;
  isAsking = true;
  if (fields.unasked) await pause(askedAt + RETRY_MS - performance.now()); // In case it is turned away again.
  const pressId = newPressId();
  let page;
  while (!(page = await fetchPage(fields, pressId))) {
    byId("connection").textContent = gettext("Connection lost. Reconnecting…");
    await pause(RETRY_MS);
  }
  isAsking = false;
  if (fields.unasked) askedAt = performance.now();
  show(page.getElementById("room"));
}

function show(fetched) {
  if (fetched?.dataset.static !== room.dataset.static) return location.reload(); // It says why, or is newer.
  emit("left");
  byId("connection").textContent = "";
  byId("screen").replaceWith(fetched.querySelector("#screen"));
  room.dataset.socket = fetched.dataset.socket;
  byId("open")?.querySelector("button").focus();
  redial();
  checkAwake();
}

// After a reload nobody has pressed anything, which most browsers want before they make a sound.
async function offerSound() {
  const timer = setTimeout(() => (byId("unmute").hidden = false), SOUND_MS);
  await wake();
  clearTimeout(timer);
  byId("unmute").hidden = true;
}

room.addEventListener("submit", (event) => {
  event.preventDefault();
  findRoom({});
});

// A remote has only arrows and OK, and may have left the focus anywhere.
addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter") wake();
  const asking = document.querySelector("dialog[open], :popover-open:has(button)");
  const buttons = [...(asking?.querySelectorAll("button") ?? all(".start button, .remote button"))].filter((button) => button.offsetParent);
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (step) buttons.at((buttons.indexOf(target) + step) % buttons.length)?.focus();
  else if (key === "Enter" && !asking && !target.closest("a, button")) byId("open")?.requestSubmit();
});

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

byId("new-room").addEventListener("click", async ({ target }) => {
  if (await ask(target.dataset.question)) findRoom({ anew: "on" });
});

on("frame", ({ isFirst }) => {
  const before = seated;
  seated = all(".chair:not(.is-free)").length;
  if (seated > before && !isFirst) emit("sound", { name: "token" });
});

if (isSupported) addEventListener("DOMContentLoaded", () => connect(receive, () => findRoom({ unasked: "on" })));
else byId("connection").textContent = gettext("This browser is too old for the table. Update it, or try another.");
if (room.dataset.socket) offerSound();
