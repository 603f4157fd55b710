// Checks a ruling's receipt in the browser, against the service's public keys. See docs/auditing.md.
import { awaited } from "./answers.js";
import { send } from "./api.js";

/** @import { Call, Operations, Schemas } from "./api.js" */
/** @typedef {"valid" | "invalid" | "uncheckable"} Check */

/** @type {Call<Operations["getSigningKeys"]["responses"][200]["content"]["application/json"]>} */
const PUBLIC_KEYS = { path: "../.well-known/jwks.json", bearer: "" };

/** @type {(part: string) => Uint8Array<ArrayBuffer>} */
const bytesOf = (part) =>
  Uint8Array.from(atob(part.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));

/** @type {(part: string) => any} */
const jsonOf = (part) => JSON.parse(new TextDecoder().decode(bytesOf(part)));

/** @type {(ruling: any, terms: any, count: any) => string} What the page shows of all that is signed. */
function summaryOf(
  { id, sequence, issued_at, reference, supersedes, outcome },
  { komi, handicap, rules },
  count,
) {
  const { result, winner, margin, reason, certain } = outcome;
  const labels = [id, sequence, issued_at, reference, supersedes];
  return JSON.stringify([
    labels,
    result,
    winner,
    margin,
    reason,
    certain,
    komi,
    handicap,
    rules.preset,
    count?.dead,
  ]);
}

/** @type {(ruling: Schemas["Ruling"], keys: NonNullable<typeof PUBLIC_KEYS.reply>["keys"]) => Promise<Check>} */
async function verify(ruling, keys) {
  const [header, payload, signature] = ruling.receipt.split(".");
  const signer = keys.find(({ kid }) => kid === jsonOf(header).kid);
  if (
    !signer ||
    ruling.sequence < signer.first_sequence ||
    ruling.sequence > (signer.last_sequence ?? Infinity)
  )
    return "invalid";
  // Browsers keep their cryptography from plain HTTP, and older ones lack Ed25519.
  const key = await crypto.subtle
    ?.importKey("raw", bytesOf(signer.x), "Ed25519", false, ["verify"])
    .catch(() => null);
  if (!key) return "uncheckable";
  const message = new TextEncoder().encode(`${header}.${payload}`);
  if (!(await crypto.subtle.verify("Ed25519", key, bytesOf(signature), message))) return "invalid";
  const signed = jsonOf(payload);
  return summaryOf(signed, signed.game, signed.count) === summaryOf(ruling, ruling, ruling.score)
    ? "valid"
    : "invalid";
}

/** @type {(ruling: Schemas["Ruling"]) => Check} */
export const signatureOf = (ruling) =>
  awaited(["signature", ruling], async (signal) => {
    const { keys } = await send(PUBLIC_KEYS, signal);
    return verify(ruling, keys).catch(() => /** @type {Check} */ ("invalid"));
  });
