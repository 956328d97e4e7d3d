// A press shows at once that it was taken, and goes on showing it until the server has answered.
const GIVE_UP_MS = 8000; // A page hears nothing if the person stops the next one from loading.

/** Returns the function that ends it. */
export function showPending(...pressed) {
  const elements = pressed.filter(Boolean);
  const show = () => elements.forEach(({ classList }) => classList.contains("is-pending") || classList.add("is-pending"));
  const morphs = new MutationObserver(show); // Someone else's move may redraw the control meanwhile.
  show();
  for (const element of elements) morphs.observe(element, { attributeFilter: ["class"] });
  return () => {
    morphs.disconnect();
    for (const element of elements.splice(0)) element.classList.remove("is-pending");
  };
}

let endLeaving;

function showLeaving(control) {
  endLeaving?.();
  endLeaving = showPending(control);
  setTimeout(endLeaving, GIVE_UP_MS);
}

addEventListener("pageshow", ({ persisted }) => persisted && endLeaving?.());

// These listen on the window, so as to come after whatever may call the press off.
addEventListener("click", (click) => {
  const link = click.target.closest("a[href]:not([download], [target])");
  if (!link || click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  const staysHere = link.hash && link.pathname === location.pathname && link.search === location.search;
  if (link.origin === location.origin && !staysHere) showLeaving(link);
});

addEventListener("submit", ({ defaultPrevented, target: form, submitter }) => {
  if (!defaultPrevented && form.method !== "dialog") showLeaving(submitter);
});

// Never the form itself, as HTMX forgets the queued request of an element whose attributes change.
function controlOf(element, event) {
  if (event?.type === "submit") return event.submitter;
  if (event?.type === "change") return event.target;
  return event?.type === "click" ? element : null;
}

let underWay = null; // The request of the latest press, until it ends.

addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const control = controlOf(elt, requestConfig.triggeringEvent);
  if (!control) return;
  const end = showPending(control);
  underWay = xhr;
  xhr.addEventListener("loadend", () => {
    end();
    if (underWay === xhr) underWay = null;
    if (/^hx-(redirect|refresh):/m.test(xhr.getAllResponseHeaders())) showLeaving(control);
  });
});

// A press that has to queue behind another is taken too.
addEventListener("htmx:confirm", ({ defaultPrevented, detail: { elt, triggeringEvent } }) => {
  if (defaultPrevented || !underWay || !elt.closest("[hx-sync*=queue]")) return;
  underWay.addEventListener("loadend", showPending(controlOf(elt, triggeringEvent)));
});
