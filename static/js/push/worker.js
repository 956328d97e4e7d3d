// Runs in the service worker. games/notifications/push/messages.py writes what it shows.
// The block keeps these names apart from those of the worker's other scripts.
{
  const ADDRESS = "/notifications/push/";

  // Every message is shown, as browsers end a subscription that shows nothing.
  const show = async ({ id, title, body, lang, tag, icon, timestamp, url, path }) => {
    const earlier = await registration.getNotifications({ tag });
    const renotify = !earlier.some(({ data }) => data.id === id); // A second copy makes no sound.
    await registration.showNotification(title, { body, lang, tag, icon, timestamp, renotify, data: { id, url, path } });
  };

  // `url` marks it read and leads to `path`. A tab that is elsewhere stays there, as it may be a table.
  const open = async ({ url, path }) => {
    const place = new URL(path, location).pathname;
    const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
    const tab = tabs.find((each) => new URL(each.url).pathname === place);
    if (!tab) return clients.openWindow(url);
    await tab.focus().catch(() => {});
    // The tab that installed this worker isn't under it yet, and can't be sent anywhere.
    await tab.navigate(url).catch(() => fetch(url, { redirect: "manual" }));
  };

  const renew = async (replacement) => {
    const answer = await fetch(ADDRESS);
    if (!answer.ok && answer.status !== 403) return; // A page will renew it.
    const { key, csrfToken, isWanted } = answer.ok ? await answer.json() : {};
    if (!isWanted) return replacement?.unsubscribe();
    const subscription = replacement ?? (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
    const headers = { "X-CSRFToken": csrfToken, "Content-Type": "application/json" };
    await fetch(ADDRESS, { method: "POST", headers, body: JSON.stringify(subscription) });
  };

  addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
  addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event.newSubscription)));
  addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(open(event.notification.data));
  });
}
