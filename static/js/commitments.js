// The fingerprints that this browser was shown at the deal. Kept here, the server can't revise them.
import { stored } from "./storage.js";

const KEPT = 400;
const commitments = stored("localStorage", "commitments");

export const recall = () => commitments.get() ?? [];

/** `deal` names a round of a match. The first fingerprint seen for it is the one that counts. */
export function remember(deal, commitment) {
  const known = recall();
  if (!known.some(([other]) => other === deal)) commitments.set([...known.slice(-KEPT), [deal, commitment]]);
}
