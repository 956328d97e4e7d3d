// Keeps someone's place in the queue while their page is open, and makes a call hard to miss.
import { stored } from "./storage.js";

const ARMED_AFTER_MS = 600;
const queue = document.getElementById("queue");
const ticker = new Worker(queue.dataset.ticker);
let answerBy = 0;
let plainTitle = null;

function poll() {
  const ticket = document.getElementById("ticket");
  if (!ticket) return ticker.terminate();
  queue.querySelector("progress")?.setAttribute("value", Math.max(0, (answerBy - Date.now()) / 1000));
  htmx.ajax("POST", queue.dataset.poll, { source: ticket, target: queue }).catch(() => {}); // The next may get through.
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
// They have been banned. Asking again would only repeat the refusal.
queue.addEventListener("htmx:responseError", ({ detail }) => detail.xhr.status === 403 && queue.replaceChildren());
showCall();
poll(); // At once, or someone who moves quickly from page to page would never be heard from.
