// Sending a move, and answering the press before the server does.
import { toast } from "../notices.js";
import { showPending } from "../pending.js";
import { byId, emit, on, room } from "./dom.js";
import { isUnanswered } from "./receipt.js";
import { send } from "./socket.js";

export const DOUBLE_CLICK_MS = 500;

let endPending;

/** What the player sees now. The server refuses a move only if what it aims at has changed since. */
export const onScreen = () => ({ match: Number(byId("screen").dataset.match), seen: Number(room.dataset.seen) });

export function play(move, { click, pressed = [], screen = onScreen() }) {
  if (!send({ ...screen, move })) {
    toast(gettext("You’re offline, so that wasn’t played."));
    return emit("lost", { move });
  }
  toast("");
  emit("sent", { ...screen, move });
  endPending?.();
  endPending = showPending(...pressed);
  shield(click);
}

// By the second half of a double click, another card or button may lie under the pointer.
export function shield({ clientX, clientY, detail } = {}) {
  if (!detail) return;
  const cover = document.createElement("div");
  cover.className = "shield";
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  cover.onmousedown = (event) => event.preventDefault(); // Keeps the focus where it is.
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_CLICK_MS);
  room.addEventListener("pointerdown", () => cover.remove(), { once: true });
}

// A frame that only brings someone else's move is no answer.
for (const news of ["frame", "refused", "dropped"]) on(news, () => isUnanswered() || endPending?.());
