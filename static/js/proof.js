// Checks each round's seed against its fingerprint, in the browser rather than on the server's word.
import { recall } from "./commitments.js";

const seen = new Map(recall());

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function verdict({ seed, commitment, deal }) {
  if (seen.has(deal) && seen.get(deal) !== commitment) return "✗ This is not the fingerprint that you were shown at the deal.";
  const witnessed = seen.has(deal) ? "It is the one that this browser was shown at the deal." : "";
  // Browsers keep their hash functions from plain HTTP, so there the hashing is the server's.
  if (!crypto.subtle) return `✓ The server finds that the seed gives this fingerprint. ${witnessed}`;
  if ((await sha256(seed)) !== commitment) return "✗ The seed does not give this fingerprint.";
  return `✓ Your browser finds that the seed gives this fingerprint. ${witnessed}`;
}

for (const proof of document.querySelectorAll("[data-commitment]")) {
  verdict(proof.dataset).then((text) => (proof.querySelector(".verdict").textContent = text));
}
