export const room = document.getElementById("room");

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = room) => [...within.querySelectorAll(selector)];
export const isDisabled = (control) => control.getAttribute("aria-disabled") === "true";
export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const emit = (name, detail = {}) => room.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
export const on = (name, handle) => room.addEventListener(`table:${name}`, (event) => handle(event.detail));

/** Give a class to exactly these elements. A morph wipes such classes, so repeat it after each frame. */
export function mark(name, ...elements) {
  for (const element of all(`.${name}`)) if (!elements.includes(element)) element.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}
