// A passkey's button asks the browser to answer the site's challenge, and sends its form with the answer.
// allauth's webauthn-json.js turns both between JSON and bytes.
import { toast } from "./notices.js";

const button = document.querySelector("[data-passkey]");
const { passkey: action } = button.dataset; // "create" or "get".
let isAsking = false;

// The sign-in page fetches its challenge only when it is wanted, as that takes a session.
async function challenge() {
  const given = document.getElementById("passkey-options");
  if (given) return JSON.parse(given.textContent);
  const response = await fetch(button.formAction, { headers: { Accept: "application/json" } });
  return (await response.json()).request_options;
}

if (action === "get" && !webauthnJSON.supported()) button.hidden = true;

button.addEventListener("click", async (click) => {
  click.preventDefault();
  if (isAsking) return;
  isAsking = true;
  try {
    button.value = JSON.stringify(await webauthnJSON[action](await challenge()));
    button.form.requestSubmit(button);
  } catch ({ name }) {
    if (name === "InvalidStateError") toast(gettext("This device already has a passkey for your account."));
    else if (action === "create") toast(gettext("No passkey was made. Try again, or use an authenticator app."));
    else toast(gettext("No passkey was used. Try again, or use another way."));
  } finally {
    isAsking = false;
  }
});
