// The offer of push, and its switch on the preferences page. Only a press asks for permission.
import { toast } from "../notices.js";
import { stored } from "../storage.js";
import { askServer, held, inTurn, isSupported, Refusal, subscribe, unsubscribe } from "./subscription.js";

const NOT_NOW_MS = 90 * 24 * 3600 * 1000;
const putOffAt = stored("localStorage", "push-put-off");
let isBusy = false;

// An iPad says that it is a Mac. Only Apple's browsers have `standalone`.
const isAppleTab = () => navigator.standalone === false && navigator.maxTouchPoints > 0;

async function stateHere() {
  if (!isSecureContext) return "insecure";
  if (!isSupported()) return isAppleTab() ? "uninstalled" : "unsupported";
  if (Notification.permission === "denied") return "blocked";
  const isOn = async () => (await held()) && (await askServer()).isOn;
  return (await inTurn(isOn).catch(() => false)) ? "on" : "off";
}

async function show() {
  const state = await stateHere();
  const isPutOff = Date.now() - (putOffAt.get() ?? -Infinity) < NOT_NOW_MS;
  for (const part of document.querySelectorAll("[data-push] [data-when]")) part.hidden = part.dataset.when !== state;
  for (const section of document.querySelectorAll("[data-push]")) section.dataset.state = state;
  for (const [index, offer] of document.querySelectorAll("[data-push=offer]").entries()) {
    offer.hidden = index > 0 || isPutOff || !["off", "uninstalled"].includes(state);
  }
}

const ACTIONS = {
  async turnOn() {
    // First of all, as Safari asks only in the moment of a press.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return toast(gettext("Your browser didn’t allow notifications, so they stay off."));
    await inTurn(subscribe);
    toast(gettext("Notifications are on for this device."));
  },
  async turnOff() {
    await inTurn(unsubscribe);
    putOffAt.set(Date.now());
  },
  putOff() {
    putOffAt.set(Date.now());
    toast(gettext("You can turn notifications on later, from your inbox’s preferences."));
  },
};

function explain(error) {
  if (error instanceof Refusal) return error.message;
  if (error instanceof TypeError) return gettext("No connection. Nothing was changed.");
  return gettext("Notifications couldn’t be changed. Try again later, or in another browser.");
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-push-do]");
  if (!button || isBusy) return;
  isBusy = true;
  button.classList.add("is-pending");
  try {
    await ACTIONS[button.dataset.pushDo]();
  } catch (error) {
    toast(explain(error));
  }
  await show();
  isBusy = false;
  button.classList.remove("is-pending");
  if (button.hidden) button.parentElement.querySelector("button:not([hidden])")?.focus();
});

document.addEventListener("htmx:afterSettle", () => document.querySelector("[data-push]:not([data-state])") && show());
addEventListener("pageshow", ({ persisted }) => persisted && show());
show();
