// Moves that start with a card: pick one, see it lifted, then press what to do with it.
import { refusePress, withdrawRefusal } from "../notices.js";
import { all, byId, isDisabled, on, room } from "./dom.js";
import { play } from "./moves.js";

const LABELS = {
  "": "%(card)s",
  play: gettext("%(card)s, can play"),
  boink: gettext("%(card)s, can boink"),
  "play boink": gettext("%(card)s, can play, can boink"),
};

let chosen = null; // The picked card's id.
let meant = null; // The way whose button was last pressed, until a card is played.

room.addEventListener("click", (click) => {
  const card = click.target.closest("[data-card]");
  const button = click.target.closest("[data-with-card]");
  if (!byId("offer")) return; // The match is paused, or a bot has the seat, or it is a replay.
  if (button) commit(button, click);
  else if (card?.id === chosen) pressAgain(click);
  else if (card) choose(card);
});

function choose(card) {
  chosen = card?.id;
  withdrawRefusal();
  paint();
}

// This plays the card the free way, unless the player set out to play it another.
function pressAgain(click) {
  const [free] = all("[data-with-card]");
  if (!meant || meant === free.dataset.withCard) commit(free, click);
  else refusePress(all("[data-with-card]").every(isDisabled) ? free.title : gettext("Press Play or Boink! to play this card."));
}

function commit(button, click) {
  meant = button.dataset.withCard;
  if (isDisabled(button)) return refusePress(button.title);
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
    held.setAttribute("aria-label", interpolate(LABELS[ways.join(" ")], { card: held.firstElementChild.getAttribute("aria-label") }, true));
  }
  for (const button of buttons) {
    const way = button.dataset.withCard;
    const ofCard = card ? !allows(way, card) && offer.getAttribute(`data-no-${way}`) : gettext("Pick a card first.");
    button.title = offer.dataset.whyNot || ofCard || "";
    button.setAttribute("aria-disabled", Boolean(button.title));
  }
}

on("frame", ({ played }) => {
  if (played?.length !== 0) meant = null;
  if (byId("offer") && !byId("offer").dataset.whyNot) withdrawRefusal(); // Their turn has come.
  paint();
});
on("covered", ({ control }) => (meant = control.dataset.withCard ?? meant));
on("cancel", () => {
  meant = null;
  choose(null);
});
on("browse", ({ element }) => element.dataset.card && choose(element));
paint();
