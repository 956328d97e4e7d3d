// At a table a toast speaks of the cards and controls, so it goes where it hides the least of them.
import { all, byId, on } from "./dom.js";

const EDGE_PX = 2;
const LANES = ".bar, .news, .dock";
// What each hidden pixel costs.
const COSTS = [
  [".is-pointed, .sheet:popover-open, .connection", 1000],
  [".spots, .pile .slot, .peek, .place-to-play, .fan, .rivals .holding, .targets, .tip, .compose", 100],
  [".felt .button, #cancel-aim, .result-body", 20],
  [".plate, .pile, .prompt, .timer, #latest", 1],
];

const toast = byId("toast");
const box = (element) => element.getBoundingClientRect();
const isShown = (element) => box(element).height && getComputedStyle(element).visibility === "visible";
const shared = (from, to, otherFrom, otherTo) => Math.max(0, Math.min(to, otherTo) - Math.max(from, otherFrom));

function place() {
  toast.removeAttribute("style");
  if (!toast.textContent) return;
  const things = COSTS.flatMap(([selector, cost]) => all(selector, document).filter(isShown).map((each) => [box(each), cost]));
  let best = null;
  for (const lane of all(`.table :is(${LANES})`).map(box)) {
    toast.style.maxWidth = `min(48rem, ${lane.width - 4 * EDGE_PX}px)`;
    const { width, height } = box(toast);
    const left = lane.left + (lane.width - width) / 2;
    for (const below of [0, ...things.map(([thing]) => thing.bottom)]) {
      const top = Math.max(0, Math.min(below + EDGE_PX, innerHeight - height));
      const hidden = (thing) => shared(left, left + width, thing.left, thing.right) * shared(top, top + height, thing.top, thing.bottom);
      const cost = things.reduce((sum, [thing, each]) => sum + hidden(thing) * each, 0);
      if (!best || cost < best.cost) best = { cost, style: { left: `${left}px`, top: `${top}px`, maxWidth: toast.style.maxWidth } };
    }
  }
  Object.assign(toast.style, best?.style);
}

// After the other modules have lit up or opened what the toast speaks of.
const placeSoon = () => requestAnimationFrame(place);

new MutationObserver(placeSoon).observe(toast, { childList: true });
on("frame", placeSoon);
for (const type of ["click", "resize", "toggle"]) addEventListener(type, placeSoon, true);
