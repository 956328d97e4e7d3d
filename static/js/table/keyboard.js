// Shortcuts, and keeping the focus somewhere useful while the table changes under it.
import { all, byId, emit, on, room } from "./dom.js";
import { openSheet } from "./sheets.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
let usingKeys = false;

document.addEventListener("pointerdown", () => (usingKeys = false));

document.addEventListener("keydown", (event) => {
  usingKeys = true;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, select, textarea, dialog")) return;
  const key = shortcut(event);
  if (event.key in ARROWS && openSheet()) return;
  if (event.key in ARROWS) browse(ARROWS[event.key]);
  else if (event.repeat) return key === "enter" && event.preventDefault(); // A held key is one press.
  else if (key === "escape") return openSheet() || emit("cancel"); // It closes the sheet, and no more.
  else if (/^[1-9]$/.test(key)) targets()[key - 1]?.click();
  else if (!pressShortcut(key)) return;
  event.preventDefault();
});

// A Russian keyboard types no Latin letters, and a French one no digits without Shift.
function shortcut({ key, code, shiftKey }) {
  const physical = code.match(shiftKey ? /^Key(.)$/ : /^(?:Key|Digit)(.)$/)?.[1];
  const isForeign = key === "Dead" || ([...key].length === 1 && !/[a-z0-9?]/i.test(key));
  return (isForeign && physical ? physical : key).toLowerCase();
}

function pressShortcut(key) {
  const control = all("[data-key]").find((each) => each.dataset.key === key && !each.closest("[inert]"));
  control?.click();
  return Boolean(control);
}

/** What the arrows and digits choose between right now. */
function targets() {
  if (byId("felt")?.inert) return [];
  if (room.querySelector(".is-zoomed")) return all(".is-zoomed [data-spot]");
  return all(room.classList.contains("is-asking-rival") ? ".zoom" : ".own button");
}

function browse(step) {
  const choices = targets();
  const at = choices.indexOf(document.activeElement);
  const element = choices.at(at < 0 ? Math.min(step, 0) : (at + step) % choices.length);
  if (!element) return;
  element.focus();
  emit("browse", { element });
}

on("aiming", () => usingKeys && queueMicrotask(() => targets()[0]?.focus()));

on("frame", ({ focused }) => {
  const lost = room.contains(focused) ? focused.closest("[inert]") : !focused.isConnected;
  if (!usingKeys || !lost) return;
  const headline = byId("headline");
  if (!headline) return (byId(focused.id) ?? room.querySelector(".own button, .actions button"))?.focus();
  headline.focus();
  byId("result").addEventListener("animationend", () => byId("headline")?.focus(), { once: true });
});
