// Moves that start with a button. `data-needs` lists what to pick next: spot, rival, rival_spot.
// A move in a hurry has `data-targets`: a panel where one press picks a rival and their card.
//
// A card pressed by itself makes the hand's `data-direct` move. So a move that can't be played is
// called off and not forgotten: it still takes the presses that were meant for it, and plays nothing.
import { ask, refusePress, toast, withdrawRefusal, withdrawStaleQuestion } from "../notices.js";
import { all, byId, emit, isDisabled, mark, on, room } from "./dom.js";
import { DOUBLE_CLICK_MS, onScreen, play, shield } from "./moves.js";
import { isUnanswered } from "./receipt.js";

const TOUCH_PX = 43;
const LAPSE_MS = 3000;
const CONTROLS = "[data-do], [data-spot], [data-rival], .zoom";
const TOO_LATE = gettext("Too late: the table has moved on. Nothing was played.");
const CALLED_OFF = gettext("That move is called off. Press ✕ to start another.");
const START_AGAIN = gettext("Nothing was played. Start that move again.");

let aim = null; // { id, match, ask, needs, move, targets, screen, whyNot, touched, hasWaited }
let zoomed = null; // The seat that is shown enlarged.
let chosen = null; // The id of a spot that is picked but not yet played.
let spent = null; // { id, until }: the spot whose press ended the last aim.
let held = null; // { control, verb }: what a finger or a key went down on.

const missing = () => aim?.needs.filter((need) => !(need in aim.move)) ?? [];
const nextNeed = () => (aim?.whyNot ? undefined : missing()[0]);
const directMove = () => room.querySelector("[data-own]")?.dataset.direct;
const verbOf = (control) => control.dataset.do ?? aim?.move.do ?? control.closest("[data-own]")?.dataset.direct;

// A frame may give a control another move while it is held down.
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, ({ target, repeat }) => {
    const control = target.closest(CONTROLS);
    if (!repeat) held = control && { control, verb: verbOf(control) };
  }, true);
}

room.addEventListener("click", (click) => {
  const control = click.target.closest(CONTROLS);
  const hasChanged = held?.control === control && held.verb !== verbOf(control);
  held = null;
  lapse();
  if (aim) aim.touched = performance.now();
  if (click.target.id === "cancel-aim") cancel();
  else if (!control) {
    if (!click.target.closest(".is-zoomed")) unzoom();
  } else if (hasChanged) refusePress(TOO_LATE);
  else if (aim && !allows(control, click)) refuse(control);
  else if (isDisabled(control)) miss(control, control.title);
  else if (control.dataset.do) pressButton(control, click);
  else if (control.dataset.spot) pressSpot(control, click);
  else if (control.dataset.rival) pressTarget(control.dataset, click);
  else pressRival(Number(control.closest("[data-seat]").dataset.seat), click);
  paint();
});

/** Whether this press goes on with the aim, or plainly means another move in its place. */
function allows(control, click) {
  const { do: verb, needs } = control.dataset;
  if (verb === aim.move.do) return true;
  if (needs && !control.matches(".button")) return false; // A card on a pile, pressed as part of the aim.
  if (aim.whyNot) {
    // The rivals' cards lay over the felt, and the finger may still be on its way to one.
    const mayStray = click.detail && missing().includes("rival_spot") && !control.closest("#dock");
    return verb ? !mayStray : !control.closest("[data-own]");
  }
  if (verb) return Boolean(needs);
  return control.closest("[data-own]") ? aim.needs.includes("spot") : nextNeed().startsWith("rival");
}

function refuse(control) {
  if (!aim.whyNot) return refusePress(gettext("Finish this move first, or press ✕ to cancel it."));
  const isLastPick = control.closest("[data-own]") && String(missing()) === "spot";
  refusePress(isLastPick ? aim.whyNot : CALLED_OFF);
  if (isLastPick) finish(control);
}

function begin({ id, dataset }, extras) {
  reset();
  aim = { id, match: onScreen().match, ask: dataset.ask, needs: dataset.needs.split(" "), move: { do: dataset.do }, touched: performance.now(), ...extras };
}

// Once a new turn has come and the player has paused, a called-off move must not stand in its way.
function lapse() {
  if (!aim?.whyNot) return;
  const isOwnTurn = room.querySelector("#prompt.yours");
  aim.hasWaited ||= !isOwnTurn && !room.querySelector("#prompt.frozen");
  const isIdle = performance.now() - aim.touched >= LAPSE_MS;
  if (aim.hasWaited && isOwnTurn && isIdle && !directMove()) reset();
}

function cancel() {
  reset();
  withdrawRefusal();
}

function miss(control, whyNot) {
  if (control.dataset.needs) begin(control, { whyNot });
  refusePress(whyNot);
}

async function pressButton(button, click) {
  const { do: verb, needs, confirm } = button.dataset;
  if (needs) {
    withdrawRefusal();
    // With a keyboard it is quicker to type a rival's number, and then the spot's.
    begin(button, { targets: click.detail ? room.querySelector(`[data-targets=${verb}]`)?.id : null });
    return advance(click);
  }
  reset();
  const screen = onScreen();
  const holds = () => byId(button.id)?.dataset.confirm === confirm;
  if (confirm && !(await ask(confirm, { yes: button.textContent, holds }))) return;
  play({ do: verb }, { click, pressed: [button], screen });
}

function pressSpot(spot, click) {
  const hand = spot.closest("[data-own]");
  const number = Number(spot.dataset.spot);
  if (!hand) return nextNeed() === "rival_spot" ? pick("rival_spot", number, click, spot) : unzoom();
  if (!aim && isRepeat(spot)) return finish(spot);
  if (!aim && !hand.dataset.direct) return refusePress(idleHint());
  const { width, height } = spot.getBoundingClientRect();
  const unsure = click.detail && Math.min(width, height) < TOUCH_PX && chosen !== spot.id;
  chosen = spot.id;
  if (unsure) return toast(interpolate(gettext("Spot %(spot)s: press it again to confirm."), { spot: number + 1 }, true));
  if (aim) return pick("spot", number, click, spot);
  reset();
  play({ do: hand.dataset.direct, spot: number }, { click, pressed: [spot] });
}

// Someone who has seen no answer presses again, and still means the same move.
const isRepeat = (spot) => spent?.id === spot.id && (performance.now() < spent.until || isUnanswered());

function idleHint() {
  const ways = all("[data-needs^=spot]:not([aria-disabled])").map((button) => button.lastChild.textContent.trim());
  const buttons = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" }).format(ways);
  return ways.length ? interpolate(gettext("Press %(buttons)s first, then the card."), { buttons }, true) : byId("prompt").textContent;
}

function pressRival(seat, click) {
  shield(click);
  const { locked } = byId(`holding-${seat}`).dataset;
  if (!nextNeed()?.startsWith("rival")) zoomed = zoomed === seat ? null : seat;
  else if (locked) toast(locked);
  else pick("rival", seat);
}

function pressTarget({ rival, rivalSpot }, click) {
  if (!nextNeed()) return;
  aim.move.rival = Number(rival);
  pick("rival_spot", Number(rivalSpot), click);
}

function pick(need, value, click, element) {
  aim.move[need] = value;
  if (need === "rival") zoomed = value;
  else aim.screen ??= onScreen(); // The server must know if this card moves before the rest is picked.
  if (need === "rival_spot") [zoomed, chosen] = [null, `spot-${aim.move.rival}-${value}`];
  if (need === "rival_spot" && missing().length) shield(click);
  advance(click, element);
}

function advance(click, element) {
  const rivals = all(".zoom");
  if (nextNeed() === "rival" && rivals.length === 1 && !aim.targets) return rivals[0].click();
  if (nextNeed()) return emit("aiming");
  const { id, move, screen } = aim;
  // A key that picked a rival's spot picks one's own when it is pressed again.
  finish(element && room.querySelector(`[data-own] [data-spot="${element.dataset.spot}"]`));
  play(move, { click, pressed: [byId(id), element, byId(`spot-${move.rival}-${move.rival_spot}`)], screen });
  emit("aiming");
}

function finish(spot) {
  reset();
  spent = { id: spot?.id, until: performance.now() + DOUBLE_CLICK_MS };
}

function unzoom() {
  if (nextNeed() === "rival_spot") delete aim.move.rival;
  zoomed = null;
}

function reset() {
  aim = zoomed = chosen = spent = null;
}

function paint() {
  const need = nextNeed();
  const questions = { rival: gettext("Pick a rival"), rival_spot: gettext("Pick one of their cards"), spot: gettext("Now pick your card to give them") };
  const question = need && (need === aim.needs[0] ? aim.ask : questions[need]);
  const asking = byId("asking");
  if (asking && asking.textContent !== (question ?? "")) {
    asking.textContent = question ?? "";
    if (question) emit("say", { text: question });
  }
  mark("is-armed", need ? byId(aim.id) : null);
  mark("is-open", need === "rival" && aim.targets ? byId(aim.targets) : null);
  mark("is-zoomed", byId(`seat-${zoomed}`));
  for (const spot of all("[data-spot]")) spot.classList.toggle("is-chosen", spot.id === chosen);
  byId("cancel-aim")?.toggleAttribute("hidden", !aim);
  room.classList.toggle("is-aiming", Boolean(need));
  room.classList.toggle("is-asking-spot", need === "spot");
  room.classList.toggle("is-asking-rival", need === "rival");
}

on("frame", () => {
  withdrawStaleQuestion();
  const button = aim && byId(aim.id);
  if (nextNeed() && button?.dataset.ask !== aim.ask) {
    zoomed = chosen = null;
    refusePress((aim.whyNot = TOO_LATE));
    aim.touched = performance.now();
  }
  lapse();
  if (aim?.whyNot) setTimeout(() => (lapse(), paint()), LAPSE_MS);
  if (aim && (byId("headline") || aim.match !== onScreen().match)) reset(); // Its cards are gone.
  paint();
});

// The press only closed a sheet, or was made behind one.
on("covered", ({ control }) => {
  if (!control.dataset.needs || (aim && !control.matches(".button"))) return;
  begin(control, { whyNot: START_AGAIN });
  paint();
});

// Pressing the card again must not make the hand's own move in its place.
on("lost", ({ move }) => {
  if (aim || !("spot" in move) || (directMove() ?? move.do) === move.do) return;
  begin({ dataset: { do: move.do, needs: "spot" } }, { whyNot: START_AGAIN });
  paint();
});

on("cancel", () => {
  cancel();
  paint();
});
