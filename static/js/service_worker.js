// Shows the offline page when a page can't be fetched. games/pages/offline.py defines KEPT.
// Only what KEPT lists is ever stored, so no private page stays in the browser.
const PREFIX = "boyoboink-offline-";
const CACHE = PREFIX + KEPT.version;

async function install() {
  const requests = [KEPT.page, ...KEPT.files].map((path) => new Request(path, { credentials: "omit" }));
  await (await caches.open(CACHE)).addAll(requests);
  await skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await registration.navigationPreload?.enable(); // A page need not wait for this worker to start.
}

// A proxy answers for a site that is stopped. The site's own error pages carry its policy.
function isFromProxy({ status, headers }) {
  return [502, 503, 504].includes(status) && !headers.has("Content-Security-Policy");
}

async function kept(request, path) {
  // A form's address may answer nothing but the form, so trying again must lead elsewhere.
  if (request.method !== "GET") return Response.redirect(KEPT.page, 303);
  return caches.match(path, { cacheName: CACHE, ignoreVary: true });
}

async function fetchOrKept(event, path) {
  let answer = Response.error();
  try {
    answer = (await event.preloadResponse) ?? (await fetch(event.request));
    if (!isFromProxy(answer)) return answer;
  } catch {
    // There is no network, or nothing listens at the site's address.
  }
  return (await kept(event.request, path)) ?? answer;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const file = KEPT.files.find((path) => url === location.origin + path);
  // A form is left to the browser while there is a network, so its headers are the browser's own.
  const isPage = mode === "navigate" && (method === "GET" || !navigator.onLine);
  if (isPage || file) event.respondWith(fetchOrKept(event, file ?? KEPT.page));
});
