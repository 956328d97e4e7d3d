// Puts the server's frames on the screen, in order, leaving each one up for as long as it asks.
import { toast } from "../notices.js";
import { byId, emit, on, room } from "./dom.js";
import { prepareFlights } from "./motion.js";

const queue = [];
let hold = null;
let isSuspended = false;

// A form that is still being sent holds newer choices than any frame does. Its indicator is a
// child, because HTMX forgets the queued request of an element whose own attributes change.
// Nor may a frame spoil the counting of a hand, or empty what the page has fetched for itself.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => !node.matches?.("form:has(.htmx-request), .is-counting, .is-uncounted, [data-fetched]");

/** `isFirst` is whether it is the first that a new connection has brought. */
export function receive(html, isFirst) {
  const end = html.indexOf("</header>") + "</header>".length;
  const header = new DOMParser().parseFromString(html.slice(0, end), "text/html").body.firstChild;
  if (header.hasAttribute("data-refused")) {
    if (header.textContent) toast(header.textContent);
    return emit("refused");
  }
  if (header.dataset.now) emit("time", { now: Number(header.dataset.now) });
  queue.push({ header, fragments: html.slice(end), isFirst });
  if (!hold) drain();
}

function drain() {
  clearTimeout(hold);
  hold = null;
  while (queue.length && !hold && !isSuspended) {
    const { header, fragments, isFirst } = queue.shift();
    const cues = [...header.children].map((cue) => ({ text: cue.textContent, ...cue.dataset }));
    const focused = document.activeElement;
    const fly = prepareFlights(cues);
    htmx.swap(byId("screen"), fragments, { swapStyle: "none", settleDelay: 0 });
    if (header.dataset.seen) room.dataset.seen = header.dataset.seen;
    byId("felt")?.toggleAttribute("inert", Boolean(byId("headline"))); // The result lies over it.
    emit("frame", { cues, focused, isFirst, played: JSON.parse(header.dataset.played ?? "[]") });
    fly();
    const ms = Math.max(0, ...cues.map((cue) => Number(cue.hold ?? 0)));
    if (ms) hold = setTimeout(drain, ms);
  }
}

// Someone who plays on has finished reading.
on("sent", drain);

// What is still waiting belongs to a room that the page no longer shows.
on("left", () => queue.splice(0));

/** Keeps frames waiting while something else has the screen. Call what it returns to go on. */
export function suspend() {
  isSuspended = true;
  return () => {
    isSuspended = false;
    drain();
  };
}
