// Steps through a replay. Each position is fetched as the fragments that differ from the last.
import { toast } from "./notices.js";
import { showPending } from "./pending.js";
import "./table/overflow.js";
import "./table/toast_place.js";
import "./table/attention.js";
import { all, byId, emit, mark, room } from "./table/dom.js";
import { receive } from "./table/frames.js";

const STEP_MS = 1300;
const ADDRESS_MS = 400; // Safari throws at more than 100 changes of address in 30 s.
const SPEEDS = [1, 2, 4, 0.5];

const last = Number(byId("scrubber").max);
const shown = () => Number(room.dataset.seen);
let wanted = shown();
let loading = false;
let playing = false;
let speed = 0;
let timer;
let addressTimer = null;
let endPending;

const describe = (move) => `${move}: ${byId(`move-${move}`).textContent}`;

function linkTo(move) {
  const query = new URLSearchParams(room.dataset.link);
  query.set("move", move);
  return `?${query}`;
}

// A lone step changes the address at once. A run of them changes it now and then, and at its end.
function updateAddress() {
  if (addressTimer || location.search === linkTo(shown())) return;
  history.replaceState(null, "", linkTo(shown()));
  addressTimer = setTimeout(() => {
    addressTimer = null;
    updateAddress();
  }, ADDRESS_MS);
}

function updateShareLink() {
  const input = byId("share-link");
  if (input) input.value = input.dataset.address + linkTo(shown());
}

async function fetchPosition(move) {
  try {
    const response = await fetch(`${linkTo(move)}&from=${shown()}`);
    const text = await response.text();
    if (response.ok) return { frame: text };
    const isWords = response.headers.get("Content-Type")?.startsWith("text/plain");
    return { failure: isWords ? text : gettext("That position couldn’t be loaded. Reload the page.") };
  } catch {
    return { failure: gettext("That position couldn’t be loaded. Check your connection.") };
  }
}

// One request at a time, always for the latest position wanted, so that scrubbing never builds a queue.
async function go(move) {
  wanted = Math.min(Math.max(move, 0), last);
  if (loading) return;
  loading = true;
  while (wanted !== shown()) {
    const isNextMove = wanted === shown() + 1;
    const { frame, failure } = await fetchPosition(wanted);
    if (frame) {
      receive(frame);
      // The next move is spoken as it is played, and the slider speaks for itself.
      if (!isNextMove && document.activeElement !== byId("scrubber")) emit("say", { text: describe(shown()) });
    } else {
      [wanted, playing] = [shown(), false];
      toast(failure);
    }
  }
  loading = false;
  endPending?.();
  updateAddress();
  updateShareLink();
  paint();
}

// scrollIntoView would move the page too, when large text makes it taller than the screen.
function showCurrentMove() {
  const list = byId("happened").querySelector(".scroll");
  const line = byId(`move-${shown()}`).getBoundingClientRect();
  const { top, bottom } = list.getBoundingClientRect();
  const uncovered = Math.max(top, byId("seats").getBoundingClientRect().bottom);
  if (line.top < uncovered || line.bottom > bottom) list.scrollTop += (line.top + line.bottom - uncovered - bottom) / 2;
}

// A sheet has no size until it opens, and a new one when the phone is turned.
new ResizeObserver(showCurrentMove).observe(byId("happened"));

function pointAtRemark() {
  mark("is-remarked", ...(byId("ticker").dataset.about?.split(" ").map(byId) ?? []));
}

function paint() {
  playing &&= shown() < last;
  byId("scrubber").value = wanted;
  byId("scrubber").ariaValueText = describe(wanted);
  byId("play").setAttribute("aria-pressed", playing);
  byId("speed").textContent = `${SPEEDS[speed]}×`;
  for (const link of all("[aria-current=step]")) link.removeAttribute("aria-current");
  for (const link of all(`ol [data-move="${shown()}"]`)) link.setAttribute("aria-current", "step");
  // Only a move that changed the lead says how it stood.
  byId("lead-now").textContent = all(".moves [data-lead]").findLast((link) => link.dataset.move <= shown()).dataset.lead;
  pointAtRemark();
  showCurrentMove();
  clearTimeout(timer);
  if (playing) timer = setTimeout(() => go(shown() + 1), STEP_MS / SPEEDS[speed]);
}

function seek(move) {
  playing = false;
  go(move);
}

const CONTROLS = {
  back: () => seek(wanted - 1),
  forward: () => seek(wanted + 1),
  play() {
    playing = !playing;
    go(shown() === last ? 0 : shown() + playing);
  },
  speed() {
    speed = (speed + 1) % SPEEDS.length;
    paint();
  },
};
const KEYS = { ArrowLeft: CONTROLS.back, ArrowRight: CONTROLS.forward, Home: () => seek(0), End: () => seek(last) };

room.addEventListener("click", (event) => {
  const jump = event.target.closest("[data-move]");
  if (jump && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    jump.closest(":popover-open")?.hidePopover();
    seek(Number(jump.dataset.move));
  } else if (CONTROLS[event.target.id]) CONTROLS[event.target.id]();
  else return;
  endPending?.();
  if (loading) endPending = showPending(jump ?? event.target);
});

room.addEventListener("input", ({ target }) => seek(Number(target.value)));

function showMadeLink(isShown) {
  byId("make-link")?.toggleAttribute("hidden", isShown);
  byId("made-link")?.toggleAttribute("hidden", !isShown);
}

const shareSheet = byId("share");
shareSheet?.addEventListener("beforetoggle", ({ newState }) => {
  if (newState !== "open") return;
  seek(wanted); // Playing on would move the link away from what was to be shared.
  showMadeLink(false); // Any of the players may have revoked the last one.
});
shareSheet?.addEventListener("htmx:afterSwap", () => {
  updateShareLink();
  showMadeLink(true);
  shareSheet.querySelector("[data-share]").focus();
});

document.addEventListener("keydown", (event) => {
  if (document.querySelector(":popover-open, dialog[open]")) return;
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  const action = event.key === " " && !event.target.matches("button") ? CONTROLS.play : KEYS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

paint();
