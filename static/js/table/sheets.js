// No move is made behind an open sheet.
import { emit, room } from "./dom.js";

export const openSheet = () => document.querySelector(".sheet:popover-open");

// A press outside a sheet closes it before the click arrives, so note what was open.
let covered = false;
// "What happened" is kept short to leave the cards in view, and in reach of a finger.
document.addEventListener("pointerdown", () => (covered = openSheet() && openSheet().id !== "happened"), true);

room.addEventListener("click", (click) => {
  const control = click.target.closest("[data-do], [data-spot], [data-card], [data-with-card], .zoom");
  if (!control || !(click.detail ? covered : openSheet())) return;
  click.stopImmediatePropagation();
  emit("covered", { control });
}, true);

// On a wide screen "What happened" is always in view, and opening it would only block the keys.
room.addEventListener("beforetoggle", (toggle) => {
  if (toggle.newState === "open" && toggle.target.offsetParent) toggle.preventDefault();
}, true);
