// Deadlines are in the server's time, as a phone's own clock may be wrong.
import { all, byId, on, room } from "./dom.js";

const URGENT_SECONDS = 5;
let offset;

const sync = (now) => (offset = now - performance.now() / 1000);

function inWords(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return interpolate(gettext("%(days)s d %(hours)s h"), { days, hours }, true);
  if (hours) return interpolate(gettext("%(hours)s h %(minutes)s min"), { hours, minutes }, true);
  if (minutes >= 5) return interpolate(gettext("%(minutes)s min"), { minutes }, true);
  return interpolate(gettext("%(seconds)s s"), { seconds }, true);
}

// Even the same text again would have the whole table's styles worked out afresh.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function tick() {
  const now = offset + performance.now() / 1000;
  for (const timer of all("[data-deadline]")) {
    const left = Math.max(0, timer.dataset.deadline - now);
    write(timer, inWords(Math.ceil(left - 0.05) || 0));
    timer.style.setProperty("--left", Math.min(1, left / timer.dataset.total));
    timer.classList.toggle("is-urgent", left <= URGENT_SECONDS);
  }
  for (const copy of all("[data-mirrors]", document)) write(copy, byId(copy.dataset.mirrors)?.textContent ?? "");
  // The server removes these too, but a peek must end on time even if the connection doesn't last.
  for (const element of all("[data-until]")) element.toggleAttribute("hidden", now >= element.dataset.until);
}

sync(Number(room.dataset.now));
on("time", ({ now }) => sync(now));
on("frame", tick);
setInterval(tick, 200);
