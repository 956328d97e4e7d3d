// What every page needs: HTMX's glue, and sharing a link.
import "./forms.js";
import "./time_zone.js";
import { toast } from "./notices.js";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Signing in from another tab changes the token, so the cookie is fresher than the page.
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  detail.headers["X-CSRFToken"] = cookie?.[1] ?? document.body.dataset.csrf;
});

// An answer in plain text is words for the person, whether it is a refusal or a thank-you.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isWords = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (!isWords && !detail.isError) return;
  toast(isWords ? detail.xhr.responseText : "That didn’t work. Reload the page and try again.");
  detail.shouldSwap = detail.isError = false; // It has been dealt with, so keep it out of the console.
});

document.addEventListener("htmx:sendError", ({ detail }) => {
  if (detail.requestConfig.triggeringEvent) toast("No connection. Nothing was changed."); // A poll tries again.
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share]");
  if (button) share(document.getElementById(button.dataset.share));
});

// The share sheet and the clipboard need HTTPS. On a plain LAN address, the old way still works.
async function share(input) {
  try {
    if (navigator.share) return await navigator.share({ title: "BOYO & Boink", url: input.value });
    await navigator.clipboard.writeText(input.value);
    toast("Link copied. Paste it into your chat.");
  } catch (error) {
    if (error.name === "AbortError") return;
    input.select();
    toast(document.execCommand("copy") ? "Link copied. Paste it into your chat." : "Copy the selected link.");
  }
}
