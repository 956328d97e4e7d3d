// Asks about a call to a table, and announces it with a popover, the page's title and a sound.
import { stored } from "./storage.js";

const TIMEOUT_MS = 8000;
const ARMED_AFTER_MS = 600;

/** Resolves to the answer and its text, or to null if it is lost or `asking` is aborted. */
export async function ask(url, options = {}, asking = new AbortController()) {
  // Not through HTMX, which would report each one that is lost. It is tried again.
  const timeout = setTimeout(() => asking.abort(), TIMEOUT_MS);
  try {
    const answer = await fetch(url, { ...options, signal: asking.signal });
    return { status: answer.status, headers: answer.headers, text: await answer.text() };
  } catch (error) {
    if (!["AbortError", "TypeError"].includes(error.name)) throw error;
    return null;
  } finally {
    clearTimeout(timeout);
  }
}

/** A listener for `news`, which keeps answers in order. `look` resolves to whether it got one. */
export function oneAtATime(look) {
  let last = Promise.resolve();
  let isWaiting = false;
  return (news) => {
    if (isWaiting) return;
    isWaiting = true;
    const next = async () => {
      isWaiting = false;
      if (!(await look())) news.detail.again();
    };
    last = last.then(next, next);
  };
}

function ring() {
  // Browsers allow sound and vibration only after a press.
  if (stored("localStorage", "muted").get() || !navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.([90, 60, 90]);
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 660 });
  const level = new GainNode(audio);
  tone.frequency.setValueAtTime(880, 0.15);
  level.gain.setValueAtTime(0.2, 0).exponentialRampToValueAtTime(0.001, 0.7);
  tone.connect(level).connect(audio.destination);
  tone.addEventListener("ended", () => audio.close());
  tone.start();
  tone.stop(0.7);
}

/** Shows a call, and rings if it asks something. Returns a function that puts the page's title back. */
export function announce(call) {
  call?.showPopover();
  if (!call?.dataset.asks) return () => {};
  // It may appear under a finger that was on its way to a card.
  const buttons = call.querySelector(".row");
  buttons.inert = true;
  setTimeout(() => (buttons.inert = false), ARMED_AFTER_MS);
  const plainTitle = document.title;
  const calling = `● ${call.dataset.asks}`;
  document.title = calling;
  ring();
  return () => {
    if (document.title === calling) document.title = plainTitle;
  };
}
