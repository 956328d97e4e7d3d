// Moves that start with a card: pick one, see it lifted, then press what to do with it.
import { toast } from "../notices.js";
import { fill } from "../words.js";
import { all, byId, isDisabled, on, room } from "./dom.js";
import { play } from "./moves.js";

const LABELS = {
  "": "%(card)s",
  play: gettext("%(card)s, can play"),
  boink: gettext("%(card)s, can boink"),
  "play boink": gettext("%(card)s, can play, can boink"),
};

let chosen = null; // The picked card's id.

room.addEventListener("click", (click) => {
  const card = click.target.closest("[data-card]");
  const button = click.target.closest("[data-with-card]");
  if (!byId("offer")) return; // The match is paused, or a bot has the seat, or it is a replay.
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

// #offer lists the cards for each way of playing, and says why the others won't do.
function paint() {
  const offer = byId("offer");
  const allows = (way, card) => offer.getAttribute(`data-${way}`)?.split(" ").includes(card.dataset.card);
  const buttons = all("[data-with-card]");
  const card = offer && byId(chosen);
  if (!card) chosen = null;
  for (const held of all("[data-card]")) {
    const ways = buttons.map((button) => button.dataset.withCard).filter((way) => allows(way, held));
    held.className = [...ways.map((way) => `can-${way}`), held === card ? "is-chosen" : ""].join(" ");
    held.setAttribute("aria-pressed", held === card);
    held.setAttribute("aria-label", fill(LABELS[ways.join(" ")], { card: held.firstElementChild.getAttribute("aria-label") }));
  }
  for (const button of buttons) {
    const way = button.dataset.withCard;
    const ofCard = card ? !allows(way, card) && offer.getAttribute(`data-no-${way}`) : gettext("Pick a card first.");
    button.title = offer.dataset.whyNot || ofCard || "";
    button.setAttribute("aria-disabled", Boolean(button.title));
  }
}

on("frame", paint);
on("cancel", () => choose(null));
on("browse", ({ element }) => element.dataset.card && choose(element));
paint();
