// Checks each round's seed against its fingerprint, in the browser rather than on the server's word.
import { recall } from "./commitments.js";

const seen = new Map(recall());

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The page's own fingerprint proves nothing, as the server could have made it just now.
async function verdict({ seed, deal }) {
  if (!seen.has(deal)) return gettext("This browser didn’t see this round being played, so it can’t vouch for the deal.");
  // Browsers keep their hash functions from plain HTTP.
  if (!crypto.subtle) return interpolate(gettext("This browser was shown %(fingerprint)s at the deal, and can’t check it without HTTPS. To do so yourself, run: %(command)s"), { fingerprint: seen.get(deal), command: `printf %s ${seed} | sha256sum` }, true);
  if ((await sha256(seed)) !== seen.get(deal)) return gettext("✗ The seed does not give the fingerprint that this browser was shown at the deal.");
  return gettext("✓ Your browser finds that the seed gives this fingerprint. It is the one that this browser was shown at the deal.");
}

for (const proof of document.querySelectorAll("[data-commitment]")) {
  verdict(proof.dataset).then((text) => (proof.querySelector(".verdict").textContent = text));
}
