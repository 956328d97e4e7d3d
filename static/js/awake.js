// Keeps the display from sleeping. The wake lock needs HTTPS, and is let go whenever the tab is
// hidden. WebKit grants it only soon after a press.

/** Holds the lock while `isWanted`. Call what it returns whenever the answer may have changed. */
export function stayAwake(isWanted) {
  let lock = null;

  async function check() {
    if (!isWanted()) return lock?.then((held) => held.release(), () => {});
    if (lock || document.hidden || !navigator.wakeLock) return;
    lock = navigator.wakeLock.request("screen");
    try {
      (await lock).addEventListener("release", () => (lock = null));
    } catch {
      lock = null;
    }
  }

  document.addEventListener("visibilitychange", check);
  document.addEventListener("click", check);
  return check;
}
