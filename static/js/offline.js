// The offline page stands in at the address that was asked for, so trying again is a reload.
const CHECK_MS = 3000;
const retry = document.getElementById("retry");
const standsIn = location.pathname !== retry.dataset.ownAddress;

function tryAgain(event) {
  event?.preventDefault();
  if (standsIn) location.reload();
  else location.replace(retry.href);
}

// No event tells of a site that is back, or of Wi-Fi that has begun to work.
function check() {
  fetch(retry.dataset.ownAddress, { method: "HEAD", cache: "no-store" })
    .then((answer) => answer.ok && tryAgain())
    .catch(() => {});
}

retry.addEventListener("click", tryAgain);
addEventListener("online", tryAgain);
if (standsIn) setInterval(check, CHECK_MS);
