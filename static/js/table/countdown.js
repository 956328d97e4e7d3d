// Deadlines are in the server's time, as a phone's own clock may be wrong.
import { all, byId, on, room } from "./dom.js";

const URGENT_SECONDS = 5;
let offset;

const sync = (now) => (offset = now - performance.now() / 1000);

function tick() {
  const now = offset + performance.now() / 1000;
  for (const timer of all("[data-deadline]")) {
    const left = Math.max(0, timer.dataset.deadline - now);
    timer.textContent = interpolate(gettext("%(seconds)s s"), { seconds: Math.ceil(left - 0.05) || 0 }, true);
    timer.style.setProperty("--left", Math.min(1, left / timer.dataset.total));
    timer.classList.toggle("is-urgent", left <= URGENT_SECONDS);
  }
  for (const copy of all("[data-mirrors]", document)) copy.textContent = byId(copy.dataset.mirrors)?.textContent ?? "";
  // The server removes these too, but a peek must end on time even if the connection doesn't last.
  for (const element of all("[data-until]")) element.hidden = now >= element.dataset.until;
}

sync(Number(room.dataset.now));
on("time", ({ now }) => sync(now));
on("frame", tick);
setInterval(tick, 200);
