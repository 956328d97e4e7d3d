// When a result appears, each hand is counted up card by card.
import { all, prefersStill, room } from "./dom.js";

const COUNT_MS = 1400;

room.addEventListener("animationstart", ({ animationName }) => {
  if (animationName === "arrive" && !prefersStill()) all("[data-count]").forEach(countUp);
});

function countUp(score) {
  const cards = all("[data-points]", score.parentElement);
  const final = Number(score.dataset.count);
  const steps = cards.length ? cards.map((card) => Number(card.dataset.points)) : Array(Math.abs(final)).fill(Math.sign(final));
  let sum = 0;
  const show = () => (score.textContent = String(sum).replace("-", "−"));
  show();
  score.classList.toggle("is-counting", steps.length > 0);
  for (const card of cards) card.classList.add("is-uncounted");
  steps.forEach((points, index) => {
    setTimeout(() => {
      cards[index]?.classList.remove("is-uncounted");
      sum += points;
      score.classList.toggle("is-counting", index < steps.length - 1);
      show();
    }, ((index + 1) * COUNT_MS) / steps.length);
  });
}
