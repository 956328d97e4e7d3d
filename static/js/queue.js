// Keeps someone's place in the queue while their page is open, and makes a call hard to miss.
import { csrfToken } from "./forms.js";
import { stored } from "./storage.js";

const PATIENCE_MS = 8000;
const ARMED_AFTER_MS = 600;
const queue = document.getElementById("queue");
const ticker = new Worker(queue.dataset.ticker);
let polling = null;
let answerBy = 0;
let plainTitle = null;

// Not through HTMX, which would report each poll that is lost. The next may get through.
async function poll() {
  const ticket = document.getElementById("ticket");
  if (!ticket) return ticker.terminate();
  ticket.querySelector("progress")?.setAttribute("value", Math.max(0, (answerBy - Date.now()) / 1000));
  if (polling || ticket.querySelector(".htmx-request")) return;
  polling = new AbortController();
  const patience = setTimeout(() => polling.abort(), PATIENCE_MS);
  try {
    const headers = { "X-CSRFToken": csrfToken() };
    const body = new URLSearchParams(new FormData(ticket));
    const answer = await fetch(queue.dataset.poll, { method: "POST", headers, body, signal: polling.signal });
    const table = answer.headers.get("HX-Redirect");
    if (table) {
      ticker.terminate();
      location.assign(table);
    } else if (answer.status === 403) queue.replaceChildren(); // They have been banned.
    else if (answer.status === 200) htmx.swap(queue, await answer.text(), { swapStyle: "innerHTML" });
  } catch (error) {
    if (!["AbortError", "TypeError"].includes(error.name)) throw error;
  } finally {
    clearTimeout(patience);
    polling = null;
  }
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

function showCall() {
  const call = document.getElementById("call");
  if (plainTitle) document.title = plainTitle;
  plainTitle = null;
  if (!call) return;
  call.showPopover();
  answerBy = Date.now() + 1000 * call.querySelector("progress").value;
  if (!call.dataset.asks) return;
  // It may appear under a finger that was on its way to a card.
  const buttons = call.querySelector(".row");
  buttons.inert = true;
  setTimeout(() => (buttons.inert = false), ARMED_AFTER_MS);
  plainTitle = document.title;
  document.title = `● ${call.dataset.asks}`;
  ring();
}

ticker.addEventListener("message", poll);
queue.addEventListener("htmx:afterSwap", showCall);
queue.addEventListener("htmx:beforeSend", () => polling?.abort()); // Its answer would be older than the press's.
queue.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (/^hx-(redirect|refresh):/im.test(xhr.getAllResponseHeaders())) ticker.terminate();
});
showCall();
poll(); // At once, or someone who moves quickly from page to page would never be heard from.
