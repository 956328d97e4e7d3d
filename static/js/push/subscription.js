// This browser's push subscription, and the server's copy of it.
const ADDRESS = "/notifications/push/";
const PATIENCE_MS = 20000; // A browser that can't reach its push service may never answer.

/** The server said no, in words for the person. */
export class Refusal extends Error {}

export const isSupported = () => "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** `{ key, csrfToken, isOn, isWanted }`, or `{}` for someone who is signed out or banned. */
export async function askServer() {
  const answer = await fetch(ADDRESS);
  return answer.status === 403 ? {} : (await checked(answer)).json();
}

async function checked(answer) {
  if (answer.ok) return answer;
  const isWords = answer.headers.get("Content-Type")?.startsWith("text/plain");
  throw isWords ? new Refusal(await answer.text()) : new Error(`The server answered ${answer.status}.`);
}

async function post(address, { csrfToken }, body) {
  await checked(await fetch(address, { method: "POST", body, headers: { "X-CSRFToken": csrfToken, "Content-Type": "application/json" } }));
}

export async function held() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

function inTime(promise) {
  return Promise.race([promise, new Promise((_, fail) => setTimeout(fail, PATIENCE_MS, new Error("No answer.")))]);
}

/** It needs permission already. */
export async function subscribe() {
  const server = await (await checked(await fetch(ADDRESS))).json();
  const { pushManager } = await inTime(navigator.serviceWorker.ready);
  await (await held())?.unsubscribe(); // It may be dead, or made for another key.
  const subscription = await inTime(pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: server.key }));
  try {
    await post(ADDRESS, server, JSON.stringify(subscription));
  } catch (error) {
    await subscription.unsubscribe();
    throw error;
  }
}

export async function unsubscribe() {
  const server = await askServer();
  if (server.csrfToken) await post(`${ADDRESS}end/`, server);
  await forget();
}

/** Ends the browser's side, and takes away what it still shows, as the next person may be another. */
export async function forget() {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration && isSupported()) {
    for (const shown of await registration.getNotifications()) shown.close();
    await (await held())?.unsubscribe();
  }
  document.cookie = "push=; path=/; max-age=0"; // See games/notifications/push/browser.py.
}

/** So that two tabs, or two scripts, don't undo each other's work. */
export const inTurn = (work) => navigator.locks?.request("push", work) ?? work();
