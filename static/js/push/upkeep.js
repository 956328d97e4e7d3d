// The server no longer has this browser's subscription. Renew it if it was lost, or else end it.
import { askServer, forget, inTurn, isSupported, subscribe } from "./subscription.js";

async function bringInStep() {
  const { isOn, isWanted } = await askServer(); // This page may be an old one.
  if (isOn) return;
  if (isWanted && isSupported() && Notification.permission === "granted") await subscribe().catch(forget);
  else await forget();
}

inTurn(bringInStep).catch(() => {}); // The next page tries again.
