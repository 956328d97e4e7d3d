// Calls an entrant to their tournament's table from any other page.
import { announce, ask, oneAtATime } from "./calls.js";

const watch = document.getElementById("tournament-watch");
let restoreTitle;

/** Resolves to whether it was answered. */
async function look() {
  const query = new URLSearchParams(new FormData(watch.querySelector("form") ?? undefined));
  query.set("besides", watch.dataset.besides);
  const answer = await ask(`${watch.dataset.look}?${query}`);
  if (answer?.status === 200) htmx.swap(watch, answer.text, { swapStyle: "innerHTML" });
  else if (answer?.status === 403) htmx.swap(watch, "", { swapStyle: "innerHTML" }); // They have been banned.
  return answer?.status < 500;
}

function showCall() {
  restoreTitle?.();
  watch.hidden = !watch.querySelector("form");
  watch.toggleAttribute("data-urgent", !watch.hidden); // Only an entrant's page asks while it has no connection.
  restoreTitle = announce(document.getElementById("tournament-call"));
}

watch.addEventListener("news", oneAtATime(look));
watch.addEventListener("htmx:afterSwap", showCall);
watch.addEventListener("click", ({ target }) => target.popoverTargetElement && restoreTitle());
showCall();
