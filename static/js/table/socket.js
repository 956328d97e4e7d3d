// The connection: a heartbeat, a short backoff, and no queue, so a click made offline is never played.
import { keepFields } from "../kept_fields.js";
import { askUnprompted, carry, hear, PREFIX } from "../watching.js";
import { dial, received } from "./dial.js";
import { byId, emit, on, room } from "./dom.js";

const QUIET_MS = 2000; // Silence for this long asks for a heartbeat...
const ANSWER_MS = 2500; // ...and this much more means that the socket is dead.
const OPENING_MS = 8000;
const BACKOFF_MS = [400, 800, 1500, 2500];
const NOT_ALLOWED = 4403;
// daphne drops a close's reason, so each has a code: see config/runtime/server/close_codes.py.
const REFUSALS = {
  4429: gettext("You have too many tables open. Close some tabs, then reload this one."),
  4430: gettext("This tab sent too many messages. Reload to go on."),
};
const SUSPICIOUS_FAILURES = 3;

let socket, onFrame, onShutOut, watchdog, opened;
let failures = 0;
let unopened = 0; // Sockets in a row that never opened, though pages could be fetched.
let leaving = false;
let live = false; // Whether the screen is known to be current.

on("frame", () => received.set({ match: byId("screen").dataset.match ?? "", seen: room.dataset.seen }));

/** `handleShutOut` is for when the room no longer lets this page in. */
export function connect(handleFrame, handleShutOut = reload) {
  [onFrame, onShutOut] = [handleFrame, handleShutOut];
  open();
  addEventListener("offline", () => socket && drop());
  // Leaving closes the socket too, and the answer to the press says where to go.
  room.addEventListener("htmx:beforeRequest", ({ target }) => (leaving ||= "leaves" in target.dataset));
  room.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if ("leaves" in target.dataset && detail.xhr.status !== 200) leaving = false;
  });
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

// The page says what has happened.
function reload() {
  keepFields();
  location.reload();
}

/** Call it when the page's `data-socket` has changed. */
export function redial() {
  if (socket) hangUp();
  open();
}

/** Returns whether the message went out. */
export function send(message) {
  return live && write(JSON.stringify(message));
}

function write(text) {
  const isOpen = socket.readyState === WebSocket.OPEN; // It stops being so before `close` fires.
  if (isOpen) socket.send(text);
  return isOpen;
}

function open() {
  if (!room.dataset.socket) return;
  const [dialled, missed] = dial();
  [socket, opened] = [dialled, false];
  socket.onopen = () => ([opened, unopened] = [true, 0]);
  socket.onmessage = ({ data }) => {
    if (data.startsWith(PREFIX)) return hear(data); // A room's page has no other socket.
    if (!live && data === "pong") return watch(OPENING_MS, drop); // It is in the server's queue.
    const first = !live;
    [live, failures] = [true, 0];
    if (first) showStatus("");
    if (first) carry(write);
    watch(QUIET_MS, ping);
    if (data !== "pong") onFrame(data, first);
  };
  socket.onclose = ({ code }) => {
    if (code !== NOT_ALLOWED && !REFUSALS[code]) return drop();
    hangUp();
    showStatus(REFUSALS[code] ?? "");
    if (code === NOT_ALLOWED && !leaving) onShutOut();
  };
  watch(OPENING_MS, drop);
  for (const event of missed) dialled[`on${event.type}`]?.(event);
}

function ping() {
  write("ping");
  watch(ANSWER_MS, drop);
}

function check() {
  if (live) ping();
  else if (!socket) open();
}

function drop() {
  hangUp();
  if (unopened < SUSPICIOUS_FAILURES) showStatus(gettext("Connection lost. Reconnecting…"));
  else showStatus(gettext("The live connection isn’t getting through, though the site answers. This network, or the site’s proxy, may be blocking WebSockets."));
  if (failures && !opened) fetch("/healthz").then(({ ok }) => (unopened = ok && !live ? unopened + 1 : 0), () => (unopened = 0));
  if (failures) askUnprompted();
  const wait = BACKOFF_MS[Math.min(failures++, BACKOFF_MS.length - 1)];
  watch(wait * (1 + Math.random() / 2), open);
}

function hangUp() {
  clearTimeout(watchdog);
  socket.onmessage = socket.onclose = null; // A dead socket may take minutes to admit it.
  socket.close();
  [socket, live] = [null, false];
  carry(null);
  emit("dropped");
}

function watch(ms, action) {
  clearTimeout(watchdog);
  watchdog = setTimeout(action, ms);
}

function showStatus(text) {
  byId("connection").textContent = text;
  room.classList.toggle("is-offline", !live);
  room.classList.toggle("is-live", live);
}
