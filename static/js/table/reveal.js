// At a round's end the hands are turned over and counted where they lie, and the result waits.
import { all, byId, on, prefersStill, room } from "./dom.js";

// As shares of the wait, which the server sets.
const TURNED = 0.25;
const COUNTED = 0.7;
const GUARD_MS = 700;

let isShown = Boolean(byId("headline"));
const timers = [];

on("frame", ({ cues }) => {
  if (isShown === Boolean(byId("headline"))) return;
  isShown = !isShown;
  const ms = isShown ? Math.max(0, ...cues.map((cue) => Number(cue.hold ?? 0))) : 0;
  wait(ms);
  if (ms && !prefersStill()) for (const count of all("[data-count]")) countUp(count, ms);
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
  for (const [timer, step] of timers.splice(0)) {
    clearTimeout(timer);
    step();
  }
}

function countUp(count, ms) {
  const spots = all("[data-points]", count.closest(".seat"));
  const final = Number(count.dataset.count);
  const steps = spots.length ? spots.map((spot) => Number(spot.dataset.points)) : Array(Math.abs(final)).fill(Math.sign(final));
  const show = (sum) => (count.textContent = String(sum).replace("-", "−"));
  const after = (share, step) => timers.push([setTimeout(step, share * ms), step]);
  let sum = 0;
  show(sum);
  count.classList.add("is-counting");
  spots.forEach((spot, index) => {
    spot.classList.add("is-uncounted");
    turnOver(spot, (index / spots.length) * (TURNED / 2) * ms, (TURNED / 4) * ms);
  });
  steps.forEach((points, index) => {
    const soFar = (sum += points);
    after(TURNED + ((COUNTED - TURNED) * index) / steps.length, () => {
      spots[index]?.classList.remove("is-uncounted");
      show(soFar);
    });
  });
  after(COUNTED, () => {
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
