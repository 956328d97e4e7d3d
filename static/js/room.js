// A live room. The server renders everything and knows all the rules; these modules add
// choosing, motion, sound, countdowns and reconnecting, and talk through events on #room.
import "./site.js";
import "./table/flips.js";
import "./table/overflow.js";
import "./table/toast_place.js";
import "./table/aim.js";
import "./table/attention.js";
import "./table/banner.js";
import "./table/chat.js";
import "./table/countdown.js";
import "./table/hand.js";
import "./table/hosting.js";
import "./table/keyboard.js";
import "./table/reveal.js";
import "./table/sheets.js";
import "./table/sound.js";
import { stayAwake } from "./awake.js";
import { remember } from "./commitments.js";
import { isSupported } from "./table/dial.js";
import { byId, on, room } from "./table/dom.js";
import { receive } from "./table/frames.js";
import { connect } from "./table/socket.js";

on("frame", () => {
  const proof = room.querySelector("[data-in-play]");
  if (proof) remember(`${byId("screen").dataset.match}-${proof.dataset.inPlay}`, proof.dataset.commitment);
});

on("frame", stayAwake(() => byId("felt")));

// A frame may be waiting already, and HTMX reads its settings only at this event.
if (isSupported) addEventListener("DOMContentLoaded", () => connect(receive));
else byId("connection").textContent = gettext("This browser is too old for the table. Update it, or try another.");
