// A button with `data-flips` gains and loses `data-flipped`, for stylesheets to go by. The tab remembers.
import { stored } from "../storage.js";
import { all, on, room } from "./dom.js";

const flipped = stored("sessionStorage", "flipped");

function paint() {
  for (const button of all("[data-flips]")) button.toggleAttribute("data-flipped", Boolean(flipped.get()?.[button.dataset.flips]));
}

room.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-flips]");
  if (!button) return;
  flipped.set({ ...flipped.get(), [button.dataset.flips]: !button.hasAttribute("data-flipped") });
  paint();
});

on("frame", paint);
paint();
