// Switching language or an upgrade loads the page again, so what is in its forms is carried over.
// Passwords are not, as they would have to be stored.
import { stored } from "./storage.js";

const kept = stored("sessionStorage", "fields");

// A form that HTMX sends is the server's to fill, but for a half-typed message.
const fields = () =>
  [...document.querySelectorAll("form:not([hx-post]) :is(input, select, textarea)[name], #chat-text")].filter(
    (field) => !field.readOnly && !field.multiple && !["hidden", "password", "file", "submit"].includes(field.type),
  );
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const property = (field) => (isTicked(field) ? "checked" : "value");
const key = (field) => JSON.stringify([field.form.getAttribute("action"), field.id, field.name, isTicked(field) && field.value]);

export function keepFields() {
  kept.set({ path: location.pathname, values: fields().map((field) => [key(field), field[property(field)]]) });
}

document.getElementById("languages")?.addEventListener("submit", keepFields);

const before = kept.get();
if (before) kept.set(null);
if (before?.path === location.pathname) {
  const values = new Map(before.values);
  for (const field of fields()) if (values.has(key(field))) field[property(field)] = values.get(key(field));
}
