// Opens the room's sockets. The page runs this module by itself, ahead of the others, so that the
// first socket is opening while they load.
import { stored } from "../storage.js";
import { room } from "./dom.js";

const UNCLAIMED_MS = 8000; // If the other scripts never come, the player must not seem to be here.

export const isSupported = "popover" in HTMLElement.prototype;

// The last move that reached this tab, so that the server can show a peek that never did.
export const received = stored("sessionStorage", `received:${room.dataset.socket}`);

function newSocket() {
  const url = new URL(room.dataset.socket, location.href.replace(/^http/, "ws"));
  url.search = new URLSearchParams({ ...received.get(), static: room.dataset.static });
  return new WebSocket(url);
}

let early = isSupported && room.dataset.socket ? newSocket() : null;
const missed = [];
if (early) early.onopen = early.onmessage = early.onclose = (event) => missed.push(event);

setTimeout(() => {
  early?.close();
  early = null;
}, UNCLAIMED_MS);

/** A socket, and the events that it has had already. */
export function dial() {
  const call = early ? [early, missed.splice(0)] : [newSocket(), []];
  early = null;
  return call;
}
