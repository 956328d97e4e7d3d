// The status page. Only a browser can find out whether sockets get through the proxy.

const TRIES = 3;
const PATIENCE_MS = 8000;
const PAUSE_MS = 2000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function opens() {
  const socket = new WebSocket(new URL("/ws/page/", location.href.replace(/^http/, "ws")));
  return new Promise((resolve) => {
    socket.onopen = () => resolve(true);
    socket.onclose = () => resolve(false);
    setTimeout(() => resolve(false), PATIENCE_MS);
  }).finally(() => socket.close());
}

async function trySockets(form) {
  let opened = await opens();
  for (let tries = 1; !opened && tries < TRIES; tries++) {
    await pause(PAUSE_MS);
    if (!(await fetch("/healthz")).ok) return; // The site itself is the trouble.
    opened = await opens();
  }
  const body = new URLSearchParams(new FormData(form));
  body.set("opened", opened);
  await fetch(form.action, { method: "POST", body });
  const wasFailing = form.dataset.failing === "true";
  if (opened === wasFailing) await redraw();
  document.documentElement.classList.toggle("sockets-open", opened);
}

async function redraw() {
  const answer = await fetch(location.pathname);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector(".status");
  if (fresh) document.querySelector(".status").replaceWith(fresh);
}

async function awaitTestMail() {
  for (let wait = 1000; document.getElementById("mail-test"); wait *= 2) {
    await pause(wait);
    await redraw();
  }
}

const offline = () => {}; // The page stays as it was drawn.
const form = document.getElementById("socket-test");
if (form) trySockets(form).catch(offline);
awaitTestMail().catch(offline);
