// One press sends one request, from any form. accounts/resubmission.py guards the server's side.
import "./kept_fields.js";
import { ask } from "./notices.js";

const TIMEOUT_MS = 8000; // After this, a form that has had no answer may be sent again.
const sending = new Set();
let confirmed = null;

// Signing in from another tab changes the token, so the cookie is fresher than the page.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.body.dataset.csrf;

// Browsers and proxies resend, so each press says which it is.
export const newPressId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The second half of a double click, which often comes after the first has been answered.
document.addEventListener("click", (click) => {
  if (click.detail < 2 || !click.target.closest("button")?.closest("[hx-post]")) return;
  click.preventDefault();
  click.stopPropagation();
}, true);

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  if (sending.has(form)) return event.preventDefault();
  if (submitter?.dataset.confirm && confirmed !== submitter) {
    event.preventDefault();
    if (await ask(submitter.dataset.confirm)) form.requestSubmit((confirmed = submitter));
    return;
  }
  confirmed = null;
  sending.add(form);
  setTimeout(() => sending.delete(form), TIMEOUT_MS);
});

addEventListener("pageshow", () => sending.clear()); // The Back button restores a page as it was left.

const describe = (path, element) => JSON.stringify([path, htmx.values(element), element.value]);

document.addEventListener("htmx:confirm", async (event) => {
  const { elt, path, question, issueRequest, triggeringEvent } = event.detail;
  const isPress = ["click", "submit"].includes(triggeringEvent?.type);
  if (isPress && sending.has(describe(path, elt))) return event.preventDefault();
  if (!question) return;
  event.preventDefault();
  const match = shownMatch();
  if (await ask(question, { holds: () => elt.isConnected && shownMatch() === match })) issueRequest(true);
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, pathInfo } }) => {
  const request = describe(pathInfo.requestPath, elt);
  sending.add(request);
  xhr.addEventListener("loadend", () => sending.delete(request));
});

const shownMatch = () => document.getElementById("screen")?.dataset.match ?? "";

document.addEventListener("htmx:configRequest", ({ detail: { headers } }) => {
  headers["X-CSRFToken"] = csrfToken();
  headers["Shown-Match"] = shownMatch();
  headers["Press-Id"] = newPressId();
});
