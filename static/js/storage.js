/** A value kept in "localStorage" or "sessionStorage", or for this page only if that is off or full. */
export function stored(area, key) {
  let kept;
  return {
    get() {
      try {
        return JSON.parse(window[area].getItem(key)) ?? kept;
      } catch {
        return kept;
      }
    },
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        kept = value;
      }
    },
  };
}
