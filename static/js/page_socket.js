// The one connection of a page that isn't a room's. It carries the messages of watching.js.
import { askUnprompted, carry, hear, PREFIX, watchers } from "./watching.js";

const ANSWER_MS = 8000;
// Silence for this long asks for a heartbeat, and retries are at most this far apart.
const CALM = { quiet: 100_000, backoff: 30_000 };
const URGENT = { quiet: 10_000, backoff: 2000 };
const NOT_ALLOWED = 4403;
const TOO_MANY_SOCKETS = 4429;

let socket, timer;
let failures = 0;

const pace = () => (watchers("[data-urgent]").length ? URGENT : CALM);

function open() {
  socket = new WebSocket(new URL("/ws/page/", location.href.replace(/^http/, "ws")));
  socket.onopen = () => {
    carry((text) => socket.readyState === WebSocket.OPEN && socket.send(text));
    check();
  };
  socket.onmessage = ({ data }) => {
    failures = 0;
    after(pace().quiet, check);
    if (data.startsWith(PREFIX)) hear(data);
  };
  socket.onclose = ({ code }) => {
    if (code !== NOT_ALLOWED && (code !== TOO_MANY_SOCKETS || pace() === URGENT)) return drop();
    hangUp(); // Until the tab is next shown, by when they may have signed in or closed others.
    askUnprompted();
  };
  after(ANSWER_MS, drop);
}

function check() {
  if (!socket) return open();
  if (socket.readyState === WebSocket.OPEN) socket.send("ping");
  after(ANSWER_MS, drop);
}

function drop() {
  hangUp();
  if (failures) askUnprompted();
  after(Math.min(1000 * 2 ** failures++, pace().backoff) * (0.5 + Math.random()), open);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null; // A dead socket may take minutes to admit it.
  socket.close();
  socket = null;
  carry(null);
}

function after(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function start() {
  check();
  addEventListener("online", check);
  addEventListener("offline", () => socket && drop());
  document.addEventListener("visibilitychange", () => document.hidden || check());
  // A page that is put aside can't answer a call, and with a socket the Back button couldn't restore it.
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && check());
  document.addEventListener("freeze", hangUp);
  document.addEventListener("resume", check);
}

const isWanted = Number(document.body.dataset.user) || watchers().length;
// Once the other scripts are listening, and without holding up the first paint.
if (isWanted && !document.querySelector("#room[data-socket]")) addEventListener("DOMContentLoaded", () => setTimeout(start));
