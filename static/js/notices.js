// The toast and the confirmation dialog, which every page has.

const TOAST_MS = 3500;
const MS_A_LETTER = 65; // A long one stays until it can have been read.
let toastTimer;

export function toast(text, ms = Math.max(TOAST_MS, MS_A_LETTER * text.length)) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), ms);
}

let refusal = "";

/** A toast that says why a press did nothing, until `withdrawRefusal` says that this is past. */
export function refusePress(text) {
  toast((refusal = text));
}

export function withdrawRefusal() {
  if (document.getElementById("toast").textContent === refusal) toast("");
}

let stillHolds = null;

/** Resolves to whether the person agreed. The question is withdrawn once it no longer `holds`. */
export function ask(question, { yes, holds } = {}) {
  const dialog = document.getElementById("confirm");
  const button = document.getElementById("confirm-yes");
  document.getElementById("confirm-question").textContent = question;
  button.textContent = yes ?? button.dataset.label;
  stillHolds = holds;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

export function withdrawStaleQuestion() {
  if (stillHolds && !stillHolds()) document.getElementById("confirm").close("");
}
