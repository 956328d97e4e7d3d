// Cards and tokens travel from where they were to where they went. The screen is already
// correct underneath, and the travelling copies take no clicks, so motion never blocks a move.
import { all, byId, prefersStill, room } from "./dom.js";

const FLIGHT_MS = 520;
const TOKEN_MS = 1100;
const DEAL_MS = 900;

const piece = (id) => {
  const place = byId(id);
  return place?.querySelector(".card, .token:last-of-type") ?? place;
};
const isFace = (element) => element?.matches(".card:not(.back)");

/** Call before the screen changes, and call what it returns afterwards. */
export function prepareFlights(cues) {
  if (document.hidden || prefersStill()) return () => {};
  const flights = cues
    .flatMap((cue) => cue.fly?.split(",") ?? [])
    .map((flight) => flight.split(" "))
    .filter(([from]) => piece(from))
    .map(([from, to]) => ({ to, from: piece(from).getBoundingClientRect(), was: piece(from).cloneNode(true) }));
  return () => {
    if (cues.some((cue) => cue.sound === "deal")) deal();
    for (const { from, to, was } of flights) if (piece(to)) fly(was, from, piece(to));
  };
}

function fly(was, from, target) {
  const lands = target.matches(".card, .token");
  const looks = isFace(target) || !was.matches(".card, .token") ? target.cloneNode(true) : was;
  if (!looks.matches(".card, .token")) return;
  const to = target.getBoundingClientRect();
  if (!to.width || !from.width) return; // A small seat draws only one of its tokens.
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = lands ? to.width : Math.min(from.width, 1.5 * rem);
  const left = to.left + (to.width - width) / 2;
  looks.classList.add("ghost");
  looks.setAttribute("aria-hidden", "true");
  Object.assign(looks.style, { left: `${left}px`, top: `${to.top}px`, width: `${width}px` });
  looks.style.setProperty("--token", `${width}px`);
  document.body.append(looks);
  const scale = was.matches(".card, .token") ? from.width / width : 0.3;
  const start = `translate(${from.left - left}px, ${from.top - to.top}px) scale(${scale})`;
  // A token is small, so it is tossed: slowly, and much larger in the middle of its flight.
  const isToken = looks.matches(".token");
  const tossed = `translate(${(from.left - left) / 2 - width}px, ${(from.top - to.top) / 2 - 1.875 * rem}px) scale(${(2.75 * rem) / width})`;
  const timing = isToken ? { duration: TOKEN_MS, easing: "ease-in-out" } : { duration: FLIGHT_MS, easing: "cubic-bezier(.3, 0, .2, 1)" };
  const flight = looks.animate({ transform: isToken ? [start, tossed, "none"] : [start, "none"], opacity: [1, 1, lands ? 1 : 0] }, timing);
  flight.onfinish = flight.oncancel = () => looks.remove();
  if (lands) target.animate({ opacity: [0, 0] }, timing);
}

function deal() {
  const from = room.querySelector("[data-dealer]")?.getBoundingClientRect();
  const cards = from ? all(".seat .card") : [];
  cards.forEach((card, index) => {
    const to = card.getBoundingClientRect();
    const start = `translate(${from.left - to.left}px, ${from.top - to.top}px)`;
    const delay = (index / cards.length) * (DEAL_MS - 350);
    card.animate({ transform: [start, "none"], opacity: [0, 1, 1] }, { duration: 350, delay, fill: "backwards", easing: "ease-out" });
  });
}
