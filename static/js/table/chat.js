// Opening the chat, counting what is unread, and keeping a half-typed message safe.
import { toast } from "../notices.js";
import { all, byId, mark, on, room } from "./dom.js";

const NOTICE_MS = 10000;
const BUBBLE_MS = 3000;
const STORE = `read:${room.dataset.socket}`;

const number = (line) => Number(line.id.replace("said-", ""));
const newest = () => Number(byId("said").dataset.newest); // Muted lines count, so that unmuting brings no news.
let read = Number(history.state?.[STORE] ?? newest());
let noticed = newest();

// A redraw of the whole screen must not wipe what is being typed.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => !(name === "value" && element.id === "chat-text");

function paint() {
  if (byId("chat").offsetParent && read < newest()) read = newest();
  if (history.state?.[STORE] !== read) history.replaceState({ [STORE]: read }, ""); // For a reload.
  const unread = all("#said > p:not(.own-line)").filter((line) => number(line) > read).length;
  const button = byId("open-chat");
  button?.setAttribute("aria-label", unread ? interpolate(ngettext("Chat, %(unread)s unread", "Chat, %(unread)s unread", unread), { unread }, true) : gettext("Chat"));
  if (unread) button?.setAttribute("data-unread", unread);
  else button?.removeAttribute("data-unread");
}

room.addEventListener("click", ({ target }) => {
  if (target.id === "show-phrases") room.classList.toggle("is-reacting");
  if (!target.matches("[data-chat]")) return;
  for (const bubble of all(".bubble", document)) bubble.remove(); // The seats are about to move.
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

function present(line) {
  if (line.matches(".notice")) return toast(line.textContent, NOTICE_MS);
  const plate = byId(`plate-${line.dataset.seat}`);
  if (plate && "quick" in line.dataset) {
    // Over the name, where it hides no card.
    const { left, top } = plate.getBoundingClientRect();
    const bubble = Object.assign(document.createElement("p"), { className: "bubble", textContent: line.lastElementChild.textContent });
    bubble.setAttribute("aria-hidden", "true");
    bubble.dataset.seat = line.dataset.seat;
    document.querySelector(`.bubble[data-seat="${line.dataset.seat}"]`)?.remove();
    Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
    document.body.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
  // In the lobby, the chat may be off the screen.
  const { top, bottom } = line.getBoundingClientRect();
  if (!byId("felt") && !line.matches(".own-line") && (top < 0 || bottom > byId("start").getBoundingClientRect().top)) toast(line.textContent);
}

on("frame", () => {
  mark("own-line", ...all(`#said > [data-user="${room.dataset.user}"]`));
  for (const line of all("#said > p")) if (number(line) > noticed) present(line);
  noticed = Math.max(noticed, newest());
  paint();
});
