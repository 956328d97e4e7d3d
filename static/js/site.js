// What every page needs: HTMX's glue, its live connection, sharing a link, and the offline page's worker.
import "./forms.js";
import "./page_socket.js";
import "./pending.js";
import "./time_zone.js";
import { toast } from "./notices.js";
import { stored } from "./storage.js";

// Only HTTPS and localhost have workers, and a private window may refuse one. Nothing depends on it.
addEventListener("load", () => navigator.serviceWorker?.register(document.body.dataset.worker).catch(() => {}));

// A refused form opens at its first fault, which may lie below a phone's fold.
const fault = document.querySelector("[aria-invalid=true]");
fault?.focus();
fault?.scrollIntoView({ block: "center" });

// Back can restore a page that is out of date: home, someone else's, or one from before they joined the
// queue, which would not keep their place.
addEventListener("pageshow", ({ persisted }) => {
  const wasQueued = stored("sessionStorage", "queued");
  const lastUser = stored("localStorage", "user");
  const { user } = document.body.dataset;
  const isRestored = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const isOutdated = wasQueued.get() || document.querySelector(".home") || (user && user !== (lastUser.get() ?? user));
  if (isRestored && isOutdated) return location.reload();
  wasQueued.set(document.getElementById("ticket") !== null);
  if (user) lastUser.set(user);
});

addEventListener("pagehide", () => document.querySelector("#more-links:popover-open")?.hidePopover());

// An answer in plain text is words for the person, whether it is a refusal or a thank-you.
const isWords = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isWords(detail.xhr)) detail.shouldSwap = false;
});

// On the request itself, as a frame may take its button off the page before the answer comes.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const isPoll = [undefined, "news"].includes(requestConfig.triggeringEvent?.type); // It will try again.
  xhr.addEventListener("load", () => {
    if (isWords(xhr)) toast(xhr.responseText);
    else if (xhr.status >= 400 && !(isPoll && xhr.status >= 500)) toast(gettext("That didn’t work. Reload the page and try again."));
  });
  xhr.addEventListener("error", () => isPoll || toast(gettext("No connection. Nothing was changed.")));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share]");
  if (button) share(document.getElementById(button.dataset.share));
});

// The share sheet and the clipboard need HTTPS. On a plain LAN address, the old way still works.
async function share(input) {
  const isLink = input.matches("input");
  const copied = isLink ? gettext("Link copied. Paste it into your chat.") : gettext("Copied. Paste it into your chat.");
  try {
    if (navigator.share) return await navigator.share({ title: document.body.dataset.site, [isLink ? "url" : "text"]: input.value });
    await navigator.clipboard.writeText(input.value);
    toast(copied);
  } catch (error) {
    if (error.name === "AbortError") return;
    input.select();
    toast(document.execCommand("copy") ? copied : gettext("Copy the selected text."));
  }
}
