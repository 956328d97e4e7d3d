// Opening the chat, counting what is unread, and keeping a half-typed message safe.
import { toast } from "../notices.js";
import { all, byId, on, room } from "./dom.js";

const NOTICE_MS = 10000;
const STORE = `read:${room.dataset.socket}`;

const number = (line) => Number(line.id.replace("said-", ""));
const newest = () => Math.max(0, ...all("#said > p").map(number));
let read = Number(history.state?.[STORE] ?? newest());
let noticed = newest();

// A redraw of the whole screen must not wipe what is being typed.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => !(name === "value" && element.id === "chat-text");

function paint() {
  if (byId("chat").offsetParent && read < newest()) read = newest();
  if (history.state?.[STORE] !== read) history.replaceState({ [STORE]: read }, ""); // For a reload.
  const unread = all("#said > p:not(.own-line)").filter((line) => number(line) > read).length;
  const button = byId("open-chat");
  button?.setAttribute("aria-label", unread ? `Chat, ${unread} unread` : "Chat");
  if (unread) button?.setAttribute("data-unread", unread);
  else button?.removeAttribute("data-unread");
}

room.addEventListener("click", ({ target }) => {
  if (target.id === "show-phrases") room.classList.toggle("is-reacting");
  if (!target.matches("[data-chat]")) return;
  const open = room.classList.toggle("is-chatting");
  byId(open ? "chat-log" : "open-chat").focus();
  paint();
});

// Cleared only once it is accepted, so that a refused message can be mended and sent again.
room.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id !== "chat-form" || detail.xhr.status !== 204) return;
  const input = byId("chat-text");
  input.value = input.value.replace(detail.requestConfig.parameters.text, "");
});

const sheet = byId("person");
sheet.addEventListener("htmx:afterSwap", () => {
  sheet.togglePopover(true);
  sheet.querySelector("button").focus();
});
sheet.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status < 300 && sheet.togglePopover(false));

on("frame", () => {
  for (const line of all("#said > .notice")) if (number(line) > noticed) toast(line.textContent, NOTICE_MS);
  noticed = newest();
  paint();
});
