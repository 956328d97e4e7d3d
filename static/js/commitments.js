// The fingerprints that this browser was shown at the deal. Kept here, the server can't revise them.
const KEY = "commitments";
const KEPT = 400;

export function recall() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

/** `deal` names a round of a match. The first fingerprint seen for it is the one that counts. */
export function remember(deal, commitment) {
  const known = recall();
  if (known.some(([other]) => other === deal)) return;
  try {
    localStorage.setItem(KEY, JSON.stringify([...known.slice(-KEPT), [deal, commitment]]));
  } catch {
    // Storage is off or full. This browser then can't vouch for the deal.
  }
}
