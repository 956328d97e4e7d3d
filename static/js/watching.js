// Tells the server what this page watches and whether anyone is looking, and passes on its news.
// An element with `data-watch` gets a `news` event on connecting, and whenever its stamp changes.
// In a hidden tab that waits until the tab is shown, unless the element is `data-urgent` or `data-awake`.

export const PREFIX = "page ";
const LOOKING_MS = 60_000; // After a touch, as in games/live/page.py.
const RENEW_MS = 15_000;
const RETRY_MS = 2000;

const stamps = new Map(); // By token.
const told = new WeakMap(); // By element.
const retries = new WeakMap();
let write = null;
let reported = {};
// Opening a page is a touch. Reloading isn't, as a forgotten room may do that by itself.
let touchedAt = performance.getEntriesByType("navigation")[0]?.type === "reload" ? 0 : Date.now();

export const watchers = (only = "") => [...document.querySelectorAll(`[data-watch]${only}`)];
const tokens = () => [...new Set(watchers().map(({ dataset }) => dataset.watch))];

/** A socket calls this with its way of sending once it is open, and with null once it is lost. */
export function carry(send) {
  write = send;
  report();
}

export function hear(message) {
  for (const [token, stamp] of Object.entries(JSON.parse(message.slice(PREFIX.length)))) stamps.set(token, stamp);
  passOn();
}

/** While there is no connection, what can't wait asks for itself. */
export function askUnprompted() {
  for (const element of watchers("[data-urgent]")) tell(element);
}

function report() {
  const looking = document.hidden ? 0 : Math.min(LOOKING_MS, Math.max(0, touchedAt + LOOKING_MS - Date.now()));
  reported = { touchedAt, watches: tokens() };
  write?.(PREFIX + JSON.stringify({ path: location.pathname.slice(0, 200), watches: reported.watches, looking_for: looking / 1000 }));
}

function passOn() {
  for (const element of watchers(document.hidden ? ":is([data-urgent], [data-awake])" : "")) {
    const stamp = stamps.get(element.dataset.watch);
    if (stamp !== undefined && stamp !== (told.get(element) ?? element.dataset.stamp)) tell(element, stamp);
  }
}

/** A listener that can't get what has changed calls `again`, as no more news may come. */
function tell(element, stamp) {
  const again = (ms = RETRY_MS) => {
    told.delete(element);
    clearTimeout(retries.get(element));
    retries.set(element, setTimeout(passOn, ms * (1 + Math.random() / 2)));
  };
  told.set(element, stamp);
  if (element.dataset.script) loadListener(element, again);
  else element.dispatchEvent(new CustomEvent("news", { detail: { stamp, again } }));
}

function loadListener(element, again) {
  const onload = () => {
    delete element.dataset.script;
    again(0);
  };
  document.head.append(Object.assign(document.createElement("script"), { type: "module", src: element.dataset.script, onload }));
}

function touch() {
  touchedAt = Date.now();
  if (Math.abs(touchedAt - reported.touchedAt) > RENEW_MS) report();
}

for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) addEventListener(type, touch, { capture: true, passive: true });

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) touchedAt = Date.now();
  report();
  passOn();
});

/** Call it after adding or removing a watcher, unless HTMX did. */
export function rewatch() {
  if (`${tokens()}` !== `${reported.watches}`) report();
  passOn();
}

document.addEventListener("htmx:afterSettle", rewatch);

// The server lets news wait behind what people are waiting for: see config/runtime/page_queue.py.
document.addEventListener("htmx:configRequest", ({ detail: { elt, headers, triggeringEvent } }) => {
  if (triggeringEvent?.type === "news") headers.News = "urgent" in elt.dataset ? "urgent" : "calm";
});

// For `hx-trigger="news"`. A view that would rather answer later says when.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: { triggeringEvent } } }) => {
  if (triggeringEvent?.type !== "news") return;
  xhr.addEventListener("loadend", () => {
    const seconds = xhr.getResponseHeader("Retry-After");
    if (seconds) triggeringEvent.detail.again(1000 * seconds);
    else if (!xhr.status || xhr.status >= 500) triggeringEvent.detail.again();
  });
});

// A count is its own stamp, so a notice to hundreds of people sets off no request.
for (const count of watchers("[data-badge]")) {
  count.addEventListener("news", ({ detail: { stamp } }) => {
    count.hidden = !Number(stamp);
    count.textContent = stamp > 99 ? "99+" : Number(stamp);
  });
}
