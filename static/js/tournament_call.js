// Calls an entrant to their tournament's table from any other page.
import { announce, ask, oneAtATime } from "./calls.js";
import { rewatch } from "./watching.js";

const watch = document.getElementById("tournament-watch");
let restoreTitle;

/** Resolves to whether it was answered. */
async function look() {
  const shown = watch.querySelector("form");
  if (!shown) return true;
  const answer = await ask(`${watch.dataset.look}?${new URLSearchParams(new FormData(shown))}`);
  if (answer?.status === 200) htmx.swap(watch, answer.text, { swapStyle: "innerHTML" });
  else if (answer?.status === 403) htmx.swap(watch, "", { swapStyle: "innerHTML" }); // They have been banned.
  return answer?.status < 500;
}

function showCall() {
  restoreTitle?.();
  restoreTitle = announce(document.getElementById("tournament-call"));
  if (watch.querySelector("form")) return;
  delete watch.dataset.watch;
  rewatch();
}

watch.addEventListener("news", oneAtATime(look));
watch.addEventListener("htmx:afterSwap", showCall);
watch.addEventListener("click", ({ target }) => target.popoverTargetElement && restoreTitle());
showCall();
