// What every page for a television does: it stays awake, and rests its pointer and controls.
import { stayAwake } from "./awake.js";

const STIRRED_MS = 4000;
let timer;

// A page can let the display sleep for as long as it has `data-sleeps`.
export const checkAwake = stayAwake(() => !document.querySelector("[data-sleeps]"));

function stir() {
  document.body.classList.remove("is-at-rest");
  clearTimeout(timer);
  timer = setTimeout(rest, STIRRED_MS);
}

function rest() {
  document.body.classList.add("is-at-rest");
}

for (const type of ["pointermove", "pointerdown"]) addEventListener(type, stir, true);
addEventListener("keydown", ({ key }) => key === "Enter" || stir(), true); // OK only starts it, or its sound.
rest();
checkAwake();
