// Checks each round's seed against its fingerprint, in the browser rather than on the server's word.
import { recall } from "./commitments.js";

const seen = new Map(recall());

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The page's own fingerprint proves nothing, as the server could have made it just now.
// Gives true or false, or null if this browser can't tell, and the words for it.
async function check({ seed, deal }) {
  if (!seen.has(deal)) return [null, gettext("This browser didn’t see this round being played, so it can’t vouch for the deal.")];
  // Browsers keep their hash functions from plain HTTP.
  if (!crypto.subtle) return [null, interpolate(gettext("This browser was shown %(fingerprint)s at the deal, and can’t check it without HTTPS. To do so yourself, run: %(command)s"), { fingerprint: seen.get(deal), command: `printf %s ${seed} | sha256sum` }, true)];
  if ((await sha256(seed)) !== seen.get(deal)) return [false, gettext("✗ The seed does not give the fingerprint that this browser was shown at the deal.")];
  return [true, gettext("✓ Your browser finds that the seed gives this fingerprint. It is the one that this browser was shown at the deal.")];
}

async function checkRound(round) {
  const [isSound, words] = await check(round.dataset);
  round.querySelector(".verdict").textContent = words;
  return isSound;
}

async function checkMatch(proof) {
  const found = await Promise.all([...proof.querySelectorAll("[data-commitment]")].map(checkRound));
  const finding = proof.querySelector(".finding");
  if (found.includes(false)) {
    finding.textContent = gettext("✗ A shuffle doesn’t match its proof");
    finding.classList.add("loss");
    proof.open = true;
  } else if (found.every(Boolean)) {
    finding.textContent = gettext("✓ Fair shuffle, checked by your browser");
    finding.classList.add("gain");
  }
}

const proof = document.getElementById("proof");
if (proof) checkMatch(proof);
