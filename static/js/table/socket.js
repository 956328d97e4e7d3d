// The connection: a heartbeat, a short backoff, and no queue, so a click made offline is never played.
import { byId, room } from "./dom.js";

const QUIET_MS = 2000; // Silence for this long asks for a heartbeat...
const ANSWER_MS = 2500; // ...and this much more means that the socket is dead.
const OPENING_MS = 8000;
const BACKOFF_MS = [400, 800, 1500, 2500];
const NOT_ALLOWED = 4403;
const OVER_LIMIT = 4429;

let socket, onFrame, watchdog;
let failures = 0;
let live = false; // Whether the screen is known to be current.

export function connect(handleFrame) {
  onFrame = handleFrame;
  open();
  addEventListener("offline", () => socket && drop());
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

/** Returns whether the message went out. */
export function send(message) {
  if (live) socket.send(JSON.stringify(message));
  return live;
}

function open() {
  const url = new URL(room.dataset.socket, location.href.replace(/^http/, "ws"));
  socket = new WebSocket(url);
  socket.onmessage = ({ data }) => {
    const first = !live;
    [live, failures] = [true, 0];
    if (first) showStatus("");
    watch(QUIET_MS, ping);
    if (data !== "pong") onFrame(data);
  };
  socket.onclose = ({ code, reason }) => {
    if (code !== NOT_ALLOWED && code !== OVER_LIMIT) return drop();
    hangUp();
    showStatus(reason);
    if (code === NOT_ALLOWED) location.reload(); // The page says what has happened.
  };
  watch(OPENING_MS, drop);
}

function ping() {
  socket.send("ping");
  watch(ANSWER_MS, drop);
}

function check() {
  if (live) ping();
  else if (!socket) open();
}

function drop() {
  hangUp();
  showStatus("Connection lost. Reconnecting…");
  const wait = BACKOFF_MS[Math.min(failures++, BACKOFF_MS.length - 1)];
  watch(wait * (1 + Math.random() / 2), open);
}

function hangUp() {
  clearTimeout(watchdog);
  socket.onmessage = socket.onclose = null; // A dead socket may take minutes to admit it.
  socket.close();
  [socket, live] = [null, false];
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
