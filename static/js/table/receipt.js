// Finds out whether this tab's last move was played. Only the server's log can say, since a
// connection may die before the move arrives or before its answer does.
import { toast } from "../notices.js";
import { stored } from "../storage.js";
import { byId, emit, on, room } from "./dom.js";

const NOTICE_MS = 8000;

// { match, move, state }. It is stored, as people reload a page that has stopped answering.
const last = stored("sessionStorage", `sent:${room.dataset.socket}`);

export const isUnanswered = () => last.get()?.state === "sent";

function doubt() {
  if (isUnanswered()) last.set({ ...last.get(), state: "in doubt" });
}

const isSame = (move, played) => Object.entries(move).every(([key, value]) => played[key] === value);

on("sent", ({ match, move }) => last.set({ match, move, state: "sent" }));
on("refused", () => last.set(null));
on("dropped", doubt);
doubt();

on("frame", ({ played, isFirst }) => {
  const press = last.get();
  if (!press) return;
  if (press.match !== Number(byId("screen").dataset.match) || played === null) return last.set(null);
  if (played.some((each) => isSame(press.move, each))) {
    // A connection that was given up for dead may still deliver.
    if (press.state === "lost") toast(gettext("Your last move got through after all."), NOTICE_MS);
    last.set(null);
  } else if (isFirst && press.state === "in doubt") {
    toast(gettext("The connection dropped, so your last move wasn’t played."), NOTICE_MS);
    last.set({ ...press, state: "lost" });
    emit("lost", { move: press.move });
  }
});
