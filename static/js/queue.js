// Keeps someone's place in the queue while their page is open, and shows them a call.
import { announce, poll } from "./calls.js";
import { csrfToken } from "./forms.js";

const queue = document.getElementById("queue");
const ticker = new Worker(queue.dataset.ticker);
let polling = null;
let answerBy = 0;
let restoreTitle;

async function stay() {
  const ticket = document.getElementById("ticket");
  if (!ticket) return ticker.terminate();
  ticket.querySelector("progress")?.setAttribute("value", Math.max(0, (answerBy - Date.now()) / 1000));
  if (polling || ticket.querySelector(".htmx-request")) return;
  polling = new AbortController();
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: new URLSearchParams(new FormData(ticket)) };
  const answer = await poll(queue.dataset.poll, request, polling).finally(() => (polling = null));
  const table = answer?.headers.get("HX-Redirect");
  if (table) {
    ticker.terminate();
    location.assign(table);
  } else if (answer?.status === 403) queue.replaceChildren(); // They have been banned.
  else if (answer?.status === 200) htmx.swap(queue, answer.text, { swapStyle: "innerHTML" });
}

function showCall() {
  const call = document.getElementById("call");
  restoreTitle?.();
  restoreTitle = announce(call);
  if (call) answerBy = Date.now() + 1000 * call.querySelector("progress").value;
}

ticker.addEventListener("message", stay);
queue.addEventListener("htmx:afterSwap", showCall);
queue.addEventListener("htmx:beforeSend", () => polling?.abort()); // Its answer would be older than the press's.
queue.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (/^hx-(redirect|refresh):/im.test(xhr.getAllResponseHeaders())) ticker.terminate();
});
showCall();
stay(); // At once, or someone who moves quickly from page to page would never be heard from.
