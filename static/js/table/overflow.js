// Marks each list that is too long for its box with where the rest of it lies.
import { all, on } from "./dom.js";

const SLACK_PX = 2;
// The moves are left out, as they start from their end.
const LISTS = ".result .scroll, .targets.is-open, .sheet:popover-open:not(#happened) .scroll";

function markLists() {
  for (const list of all(LISTS, document)) {
    // A mark takes room of its own, which a list that has shrunk no longer needs.
    const [hidden, markHeight] = [list.scrollHeight - list.clientHeight, list.offsetHeight - list.clientHeight];
    if (hidden - markHeight <= SLACK_PX) delete list.dataset.more;
    else list.dataset.more = hidden - list.scrollTop > SLACK_PX ? "below" : "above";
  }
}

// Just before painting, when the layout has to be worked out anyway.
const markSoon = () => requestAnimationFrame(markLists);

on("frame", markSoon);
for (const type of ["click", "resize", "scroll", "toggle", "htmx:afterSwap"]) addEventListener(type, markSoon, true);
document.fonts.ready.then(markSoon);
