// WebKit's driver can't read the console, so each page keeps its errors where a test can.
{
  const note = (text) => sessionStorage.setItem("errors", `${sessionStorage.getItem("errors") ?? ""}${text}\n`);
  addEventListener("error", ({ message, target }) => note(message ?? `${target.src ?? target.href} did not load`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(`${violatedDirective} was violated`));
  console.error = (...parts) => note(parts.join(" "));
}
