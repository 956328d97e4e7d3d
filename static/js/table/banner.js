// The site's banner stays until it is put away, and comes back if its words change.
import { stored } from "../storage.js";
import { byId, on, room } from "./dom.js";

const read = stored("sessionStorage", "banner");
const words = () => byId("banner")?.firstElementChild.textContent;
const paint = () => byId("banner")?.toggleAttribute("hidden", words() === read.get());

room.addEventListener("click", ({ target }) => {
  if (target.id !== "close-banner") return;
  read.set(words());
  paint();
});

on("frame", paint);
paint();
