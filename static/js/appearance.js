// Keeps the admin's preview in step with its form. The server derives the shades.
const [preview, shownLogo, shownWelcome, logo, accent, welcome] = [
  "preview", "preview-logo", "preview-welcome", "id_logo", "id_accent", "id_welcome",
].map((id) => document.getElementById(id));
const clear = document.getElementById("logo-clear_id");
const saved = { src: shownLogo.src, hidden: shownLogo.hidden };

const picker = Object.assign(document.createElement("input"), { type: "color" });
picker.setAttribute("aria-label", preview.dataset.picker);
accent.after(picker);

const refusal = Object.assign(document.createElement("p"), { className: "errornote", hidden: true });
refusal.setAttribute("role", "alert");
refusal.textContent = logo.dataset.tooLarge;
logo.closest(".form-row").prepend(refusal);

async function showAccent() {
  const typed = accent.value;
  const answer = await fetch(`${preview.dataset.shades}?${new URLSearchParams({ accent: typed })}`);
  const shades = await answer.json();
  if (typed !== accent.value || !shades.accent) return;
  picker.value = shades.accent;
  preview.style.setProperty("--gold", shades.text);
  preview.style.setProperty("--action", shades.button);
  preview.style.setProperty("--on-action", shades.label);
}

let waiting;
function showAccentSoon() {
  clearTimeout(waiting);
  waiting = setTimeout(() => showAccent().catch(() => {}), 150); // The last preview will do.
}

function showLogo() {
  // The server would refuse a far larger one unread, and the other fields with it.
  refusal.hidden = !(logo.files[0]?.size > logo.dataset.mostBytes);
  if (!refusal.hidden) logo.value = "";
  Object.assign(shownLogo, saved, clear?.checked && { hidden: true });
  if (!logo.files.length) return;
  const reader = new FileReader();
  reader.onload = () => Object.assign(shownLogo, { src: reader.result, hidden: false });
  reader.readAsDataURL(logo.files[0]);
}

const showWelcome = () => (shownWelcome.textContent = welcome.value);

picker.addEventListener("input", () => {
  accent.value = picker.value;
  showAccentSoon();
});
accent.addEventListener("input", showAccentSoon);
logo.addEventListener("change", showLogo);
clear?.addEventListener("change", showLogo);
welcome.addEventListener("input", showWelcome);
showAccentSoon();
showWelcome();
