// Moves that start with a button. `data-needs` lists what to pick next: spot, rival, rival_spot.
// A move in a hurry has `data-targets`: a panel where one press picks a rival and their card.
import { ask, toast, withdrawStaleQuestion } from "../notices.js";
import { fill } from "../words.js";
import { all, byId, emit, isDisabled, mark, on, room } from "./dom.js";
import { onScreen, play } from "./moves.js";

const TOUCH_PX = 43;
const LATE_MS = 1200;

let armed = null; // { id, ask, needs, move, targets, screen }
let zoomed = null; // The seat that is shown enlarged.
let chosen = null; // The id of a spot that is picked but not yet played.
let lateUntil = 0;

const nextNeed = () => armed?.needs.find((need) => !(need in armed.move));

room.addEventListener("click", (click) => {
  const control = click.target.closest("[data-do], [data-spot], [data-rival], .zoom");
  if (click.target.id === "cancel-aim") reset();
  else if (!control) {
    if (!click.target.closest(".is-zoomed")) unzoom();
  } else if (isDisabled(control)) toast(control.title);
  else if (performance.now() < lateUntil && control.closest("#middle")) return; // The panel lay here.
  else if (armed && !isTarget(control)) toast(gettext("Finish this move first, or press ✕ to cancel it."));
  else if (control.dataset.do) pressButton(control, click);
  else if (control.dataset.spot) pressSpot(control, click);
  else if (control.dataset.rival) pressTarget(control.dataset, click);
  else pressRival(Number(control.closest("[data-seat]").dataset.seat));
  paint();
});

// While a move is being aimed, no press may make another. Taking aim with another is harmless.
function isTarget(control) {
  if (control.dataset.do) return Boolean(control.dataset.needs);
  return control.closest("[data-own]") ? armed.needs.includes("spot") : nextNeed().startsWith("rival");
}

async function pressButton(button, click) {
  const { do: verb, needs, confirm } = button.dataset;
  const wasArmed = armed?.id === button.id;
  if (wasArmed && click.detail > 1) return; // A double click means it, not "never mind".
  reset();
  if (needs) {
    // With a keyboard it is quicker to type a rival's number, and then the spot's.
    const targets = click.detail ? room.querySelector(`[data-targets=${verb}]`)?.id : null;
    if (!wasArmed) armed = { id: button.id, ask: button.dataset.ask, needs: needs.split(" "), move: { do: verb }, targets };
    return armed && advance(click);
  }
  const screen = onScreen();
  const holds = () => byId(button.id)?.dataset.confirm === confirm;
  if (confirm && !(await ask(confirm, { yes: button.textContent, holds }))) return;
  play({ do: verb }, { click, pressed: [button], screen });
}

function pressSpot(spot, click) {
  const hand = spot.closest("[data-own]");
  const number = Number(spot.dataset.spot);
  if (!hand) return nextNeed() === "rival_spot" ? pick("rival_spot", number, click, spot) : unzoom();
  if (performance.now() < lateUntil) return;
  if (!armed?.needs.includes("spot") && !hand.dataset.direct) return toast(idleHint());
  const { width, height } = spot.getBoundingClientRect();
  const unsure = click.detail && Math.min(width, height) < TOUCH_PX && chosen !== spot.id;
  chosen = spot.id;
  if (unsure) return toast(fill(gettext("Spot %(spot)s: press it again to confirm."), { spot: number + 1 }));
  if (armed?.needs.includes("spot")) return pick("spot", number, click, spot);
  reset();
  play({ do: hand.dataset.direct, spot: number }, { click, pressed: [spot] });
}

function idleHint() {
  const ways = all("[data-needs^=spot]").map((button) => button.lastChild.textContent.trim());
  const buttons = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" }).format(ways);
  return ways.length ? fill(gettext("Press %(buttons)s first, then the card."), { buttons }) : byId("prompt").textContent;
}

function pressRival(seat) {
  const { locked } = byId(`holding-${seat}`).dataset;
  if (!nextNeed()?.startsWith("rival")) zoomed = zoomed === seat ? null : seat;
  else if (locked) toast(locked);
  else pick("rival", seat);
}

function pressTarget({ rival, rivalSpot }, click) {
  if (!armed) return;
  armed.move.rival = Number(rival);
  pick("rival_spot", Number(rivalSpot), click);
}

function pick(need, value, click, element) {
  armed.move[need] = value;
  if (need === "rival") zoomed = value;
  else armed.screen ??= onScreen(); // The server must know if this card moves before the rest is picked.
  if (need === "rival_spot") [zoomed, chosen] = [null, `spot-${armed.move.rival}-${value}`];
  advance(click, element);
}

function advance(click, element) {
  const rivals = all(".zoom");
  if (nextNeed() === "rival" && rivals.length === 1 && !armed.targets) return rivals[0].click();
  if (nextNeed()) return emit("aiming");
  const { id, move, screen } = armed;
  reset();
  play(move, { click, pressed: [byId(id), element], screen });
  emit("aiming");
}

function unzoom() {
  if (nextNeed() === "rival_spot") delete armed.move.rival;
  zoomed = null;
}

function reset() {
  armed = zoomed = chosen = null;
  lateUntil = 0;
}

function paint() {
  const need = nextNeed();
  const questions = { rival: gettext("Pick a rival"), rival_spot: gettext("Pick one of their cards"), spot: gettext("Now pick your card to give them") };
  const question = need && (need === armed.needs[0] ? armed.ask : questions[need]);
  const asking = byId("asking");
  if (asking && asking.textContent !== (question ?? "")) {
    asking.textContent = question ?? "";
    if (question) emit("say", { text: question });
  }
  mark("is-armed", armed && byId(armed.id));
  mark("is-open", need === "rival" && armed.targets ? byId(armed.targets) : null);
  mark("is-zoomed", byId(`seat-${zoomed}`));
  for (const spot of all("[data-spot]")) spot.classList.toggle("is-chosen", spot.id === chosen);
  byId("cancel-aim")?.toggleAttribute("hidden", !need);
  room.classList.toggle("is-aiming", Boolean(need));
  room.classList.toggle("is-asking-spot", need === "spot");
  room.classList.toggle("is-asking-rival", need === "rival");
}

on("frame", () => {
  withdrawStaleQuestion();
  const button = armed && byId(armed.id);
  if (armed && button?.dataset.ask !== armed.ask) {
    // What it aimed at has gone. The finger may already be on its way, so ignore it briefly.
    reset();
    lateUntil = performance.now() + LATE_MS;
    toast(gettext("Too late: the table has moved on. Nothing was played."));
  }
  paint();
});

on("cancel", () => {
  reset();
  paint();
});
