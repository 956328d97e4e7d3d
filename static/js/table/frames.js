// Puts the server's frames on the screen, in order, leaving each one up for as long as it asks.
import { toast } from "../notices.js";
import { byId, emit, on, room } from "./dom.js";
import { prepareFlights } from "./motion.js";

const queue = [];
let hold = null;

// A form that is still being sent holds newer choices than any frame does. Its indicator is a
// child, because HTMX forgets the queued request of an element whose own attributes change.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => !node.matches?.("form:has(.htmx-request)");

export function receive(html) {
  const end = html.indexOf("</header>") + "</header>".length;
  const header = new DOMParser().parseFromString(html.slice(0, end), "text/html").body.firstChild;
  if (header.hasAttribute("data-refused")) {
    if (header.textContent) toast(header.textContent);
    return emit("refused");
  }
  if (header.dataset.now) emit("time", { now: Number(header.dataset.now) });
  queue.push({ header, fragments: html.slice(end) });
  if (!hold) drain();
}

function drain() {
  clearTimeout(hold);
  hold = null;
  while (queue.length && !hold) {
    const { header, fragments } = queue.shift();
    const cues = [...header.children].map((cue) => ({ text: cue.textContent, ...cue.dataset }));
    const focused = document.activeElement;
    const fly = prepareFlights(cues);
    swap(fragments);
    if (header.dataset.seen) room.dataset.seen = header.dataset.seen;
    byId("felt")?.toggleAttribute("inert", Boolean(byId("headline"))); // The result lies over it.
    emit("frame", { cues, focused });
    fly();
    const ms = Math.max(0, ...cues.map((cue) => Number(cue.hold ?? 0)));
    if (ms) hold = setTimeout(drain, ms);
  }
}

// Frames are kept small with a shorthand. Under idiomorph's extension, "beforeend" adds the
// element itself and not its children.
function swapStyle(fragment) {
  const parent = fragment.getAttribute("into");
  fragment.removeAttribute("into");
  if (parent) return `beforeend:#${parent}`;
  return fragment.hasAttribute("gone") ? "delete" : "morph";
}

function swap(fragments) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: fragments });
  for (const fragment of [...parsed.content.children]) {
    if (fragment.hasAttribute("patch")) patch(fragment);
    else fragment.setAttribute("hx-swap-oob", swapStyle(fragment));
  }
  htmx.swap(byId("screen"), parsed.innerHTML, { swapStyle: "none", settleDelay: 0 });
}

function patch(fragment) {
  const target = byId(fragment.id);
  for (const { name, value } of fragment.attributes) {
    if (name.startsWith("!")) target.removeAttribute(name.slice(1));
    else if (name !== "patch") target.setAttribute(name, value);
  }
  fragment.remove();
  htmx.process(target);
}

// Someone who plays on has finished reading.
on("sent", drain);
