// Calls an entrant to their tournament's table from any other page.
import { announce, poll } from "./calls.js";

const TICKS_A_POLL = 2;
const watch = document.getElementById("tournament-watch");
const ticker = new Worker(watch.dataset.ticker);
let ticks = 0;
let isPolling = false;
let restoreTitle;

async function look() {
  const shown = watch.querySelector("form");
  if (!shown) return ticker.terminate();
  if (isPolling) return;
  isPolling = true;
  const answer = await poll(`${watch.dataset.poll}?${new URLSearchParams(new FormData(shown))}`).finally(() => (isPolling = false));
  if (answer?.status === 403) watch.replaceChildren(); // They have been banned.
  else if (answer?.status === 200) htmx.swap(watch, answer.text, { swapStyle: "innerHTML" });
}

function showCall() {
  restoreTitle?.();
  restoreTitle = announce(document.getElementById("tournament-call"));
}

ticker.addEventListener("message", () => ++ticks % TICKS_A_POLL || look());
document.addEventListener("visibilitychange", () => document.hidden || look());
watch.addEventListener("htmx:afterSwap", showCall);
watch.addEventListener("click", ({ target }) => target.popoverTargetElement && restoreTitle());
showCall();
