// Shows someone how they stand in the queue, and a call. Watching it is what keeps their place.
import { announce, ask, oneAtATime } from "./calls.js";
import { csrfToken } from "./forms.js";
import { askUnprompted, rewatch } from "./watching.js";

const queue = document.getElementById("queue");
let asking, pressed, countdown, restoreTitle;
let isLeaving = false;

/** Resolves to whether it was answered. */
async function look() {
  await pressed;
  const ticket = document.getElementById("ticket");
  if (!ticket || isLeaving) return true;
  asking = new AbortController();
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: new URLSearchParams(new FormData(ticket)) };
  const answer = await ask(queue.dataset.look, request, asking);
  const table = answer?.headers.get("HX-Redirect");
  if (table) {
    isLeaving = true;
    location.assign(table);
  } else if (answer?.status === 200) htmx.swap(queue, answer.text, { swapStyle: "innerHTML" });
  else if (answer?.status === 403) htmx.swap(queue, "", { swapStyle: "innerHTML" }); // They have been banned.
  return answer?.status < 500;
}

function showCall() {
  const call = document.getElementById("call");
  restoreTitle?.();
  restoreTitle = announce(call);
  clearInterval(countdown);
  if (call) {
    const progress = call.querySelector("progress");
    const answerBy = Date.now() + 1000 * progress.value;
    countdown = setInterval(() => (progress.value = Math.max(0, (answerBy - Date.now()) / 1000)), 1000);
  }
  if (document.getElementById("ticket")) return;
  delete queue.dataset.watch;
  rewatch();
}

queue.addEventListener("news", oneAtATime(look));
queue.addEventListener("htmx:afterSwap", showCall);
queue.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  asking?.abort(); // Its answer would be older than the press's.
  pressed = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
});
queue.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  isLeaving ||= /^hx-(redirect|refresh):/im.test(xhr.getAllResponseHeaders());
});
showCall();
askUnprompted(); // At once, or someone who moves quickly from page to page would never be heard from.
