// Tells someone that they have become the host, however that came about.
import { toast } from "../notices.js";
import { byId, on } from "./dom.js";

const NOTICE_MS = 8000;

const isHost = () => "isHost" in byId("warnings").dataset;
let wasHost = isHost();

function tell() {
  if (document.hidden) return; // It would be gone before they looked.
  if (isHost() && !wasHost) toast(gettext("You are now the host."), NOTICE_MS);
  wasHost = isHost();
}

on("frame", tell);
document.addEventListener("visibilitychange", tell);
