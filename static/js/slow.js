// A slow game's page plays what its player has missed, and tells the server how far they have seen.
import { byId, on, room } from "./table/dom.js";
import { suspend } from "./table/frames.js";
import { prepareFlights } from "./table/motion.js";

const AWAY_MS = 30_000; // A shorter look at another tab is no absence.
const SETTLE_MS = 1500;
const GUARD_MS = 700;

const page = document.querySelector("meta[name=slow]");
const isSlow = () => "slow" in byId("screen").dataset;
let isBehind = true; // Until the server has been asked.
let hiddenAt = 0;
let bookmarked, pending;
let skip = null;

function bookmark() {
  clearTimeout(pending);
  const seen = { match: byId("screen").dataset.match, entry: room.dataset.seen, line: byId("said")?.dataset.newest };
  if (isBehind || !isSlow() || !seen.entry || JSON.stringify(seen) === bookmarked) return;
  bookmarked = JSON.stringify(seen);
  navigator.sendBeacon(page.dataset.bookmark, new URLSearchParams({ ...seen, csrfmiddlewaretoken: document.body.dataset.csrf }));
}

function bookmarkSoon() {
  clearTimeout(pending);
  if (!document.hidden) pending = setTimeout(bookmark, SETTLE_MS);
}

async function fetchMissed() {
  const answer = await fetch(page.dataset.catchUp).catch(() => null);
  if (answer?.status !== 200) return null;
  const missed = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("catch-up");
  return missed?.dataset.match === byId("screen").dataset.match ? missed : null;
}

// On a copy of the screen, so that the live one comes back just as its frames expect it.
async function play(missed) {
  const [live, resume] = [byId("screen"), suspend()];
  live.replaceWith(live.cloneNode(true));
  const progress = missed.querySelector("progress");
  byId("actions").replaceChildren(...missed.querySelector(".catch-up-bar").children);
  byId("skip-catch-up").focus();
  const skipped = new Promise((resolve) => (skip = () => resolve(true)));
  try {
    for (const { innerHTML, dataset } of missed.querySelectorAll(":scope > template")) {
      const fly = prepareFlights([dataset]);
      htmx.swap(byId("screen"), innerHTML, { swapStyle: "none", settleDelay: 0 });
      fly();
      progress.value += 1;
      if (await Promise.race([skipped, new Promise((resolve) => setTimeout(resolve, dataset.ms))])) break;
    }
  } finally {
    skip = null;
    for (const ghost of document.querySelectorAll(".ghost")) ghost.remove();
    byId("screen").replaceWith(live);
    resume();
    // A late or second press on Skip must not land on the button that takes its place.
    byId("dock").animate({ pointerEvents: ["none", "none"] }, GUARD_MS);
  }
}

async function catchUp() {
  if (skip) return;
  isBehind = true;
  const missed = isSlow() ? await fetchMissed() : null;
  page.content = "";
  if (skip) return;
  if (missed) {
    byId("catch-up")?.remove();
    document.body.append(missed);
    if (byId("skip-catch-up")) await play(missed);
    byId("missed")?.showPopover();
  }
  isBehind = false;
  bookmarkSoon();
}

// What is on the screen is the past, so no press may reach it.
for (const type of ["click", "keydown"]) {
  addEventListener(type, (event) => {
    if (!skip) return;
    event.stopPropagation();
    if (type === "keydown" && !["Escape", "Enter", " "].includes(event.key)) return;
    event.preventDefault();
    skip();
  }, true);
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    hiddenAt = Date.now();
    bookmark();
  } else if (isBehind || Date.now() - hiddenAt > AWAY_MS) catchUp();
  else bookmarkSoon();
});

addEventListener("pagehide", () => document.hidden || bookmark());
on("frame", bookmarkSoon);
addEventListener("DOMContentLoaded", () => document.hidden || catchUp());
