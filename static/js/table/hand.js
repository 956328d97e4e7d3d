// Moves that start with a card: pick one, see it lifted, then press what to do with it.
import { toast } from "../notices.js";
import { all, byId, isDisabled, on, room } from "./dom.js";
import { play } from "./moves.js";

let chosen = null; // The picked card's id.

room.addEventListener("click", (click) => {
  const card = click.target.closest("[data-card]");
  const button = click.target.closest("[data-with-card]");
  if (button) commit(button, click);
  else if (card?.id === chosen) commit(all("[data-with-card]")[0], click); // The free way to play it.
  else if (card) choose(card);
});

function choose(card) {
  chosen = card?.id;
  paint();
}

function commit(button, click) {
  if (isDisabled(button)) return toast(button.title);
  const card = byId(chosen);
  play({ do: button.dataset.withCard, card: card.dataset.card }, { click, pressed: [button, card] });
}

function paint() {
  const card = byId(chosen);
  if (!card) chosen = null;
  for (const other of all("[data-card]")) {
    other.classList.toggle("is-chosen", other === card);
    other.setAttribute("aria-pressed", other === card);
  }
  for (const button of all("[data-with-card]")) {
    const ofCard = card ? card.getAttribute(`data-no-${button.dataset.withCard}`) : "Pick a card first.";
    button.title = button.parentElement.dataset.whyNot || ofCard || "";
    button.setAttribute("aria-disabled", Boolean(button.title));
  }
}

on("frame", paint);
on("cancel", () => choose(null));
on("browse", ({ element }) => element.dataset.card && choose(element));
paint();
