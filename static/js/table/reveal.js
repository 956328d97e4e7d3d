// At a round's end the hands are turned over and counted where they lie, and the result waits.
import { all, byId, emit, on, prefersStill, room } from "./dom.js";

// As shares of the wait, which the server sets.
const TURNED = 0.2;
const COUNTED = 0.58;
const GUARD_MS = 700;

let isShown = Boolean(byId("headline"));
const steps = new Map(); // Those still to come, by their timers.

on("frame", ({ cues }) => {
  if (isShown === Boolean(byId("headline"))) return;
  isShown = !isShown;
  const ms = isShown ? Math.max(0, ...cues.map((cue) => Number(cue.hold ?? 0))) : 0;
  wait(ms);
  if (ms && !prefersStill()) for (const count of all("[data-count]")) countUp(count, ms);
  if (ms && byId("verdict")) announce(byId("verdict").cloneNode(true), ms);
});

// A press or a key from someone who has seen enough brings the result at once.
for (const type of ["click", "keydown"]) document.addEventListener(type, () => isShown && wait(0));

room.addEventListener("animationstart", ({ animationName }) => {
  if (animationName !== "arrive") return;
  byId("headline").scrollIntoView({ block: "nearest" });
  // A press that was meant for the table must not land on a button that has just appeared.
  byId("result").animate({ pointerEvents: ["none", "none"] }, GUARD_MS);
});

function wait(ms) {
  room.style.setProperty("--wait", `${ms}ms`);
  for (const timer of steps.keys()) run(timer);
}

function after(ms, step) {
  const timer = setTimeout(() => run(timer), ms);
  steps.set(timer, step);
}

function run(timer) {
  const step = steps.get(timer);
  clearTimeout(timer);
  steps.delete(timer);
  step();
}

// It has the table from the end of the count until the result, which goes on saying the same.
function announce(verdict, ms) {
  verdict.removeAttribute("id");
  verdict.classList.add("shout");
  verdict.setAttribute("aria-hidden", "true"); // The live region says it.
  after(COUNTED * ms, () => {
    emit("say", { text: verdict.textContent.trim() });
    emit("sound", { name: verdict.dataset.sound });
    const middle = byId("middle")?.getBoundingClientRect();
    if (!middle) return;
    document.body.append(verdict);
    const half = verdict.offsetHeight / 2;
    const top = Math.min(Math.max(middle.top + middle.height / 2, half), innerHeight - half);
    Object.assign(verdict.style, { left: `${middle.left + middle.width / 2}px`, top: `${top}px` });
  });
  after(ms, () => verdict.remove());
}

function countUp(count, ms) {
  const spots = all("[data-points]", count.closest(".seat"));
  const final = Number(count.dataset.count);
  const parts = spots.length ? spots.map((spot) => Number(spot.dataset.points)) : Array(Math.abs(final)).fill(Math.sign(final));
  const show = (sum) => (count.textContent = String(sum).replace("-", "−"));
  let sum = 0;
  show(sum);
  count.classList.add("is-counting");
  spots.forEach((spot, index) => {
    spot.classList.add("is-uncounted");
    turnOver(spot, (index / spots.length) * (TURNED / 2) * ms, (TURNED / 4) * ms);
  });
  parts.forEach((points, index) => {
    const soFar = (sum += points);
    after((TURNED + ((COUNTED - TURNED) * index) / parts.length) * ms, () => {
      spots[index]?.classList.remove("is-uncounted");
      show(soFar);
    });
  });
  after(COUNTED * ms, () => {
    count.classList.remove("is-counting");
    show(final);
  });
}

function turnOver(spot, delay, duration) {
  const face = spot.querySelector(".card");
  const back = Object.assign(document.createElement("span"), { className: "card back" });
  spot.append(back);
  back.animate({ scale: ["1 1", "0 1"] }, { delay, duration, fill: "forwards" }).onfinish = () => back.remove();
  face.animate({ scale: ["0 1", "1 1"] }, { delay: delay + duration, duration, fill: "backwards" });
}
