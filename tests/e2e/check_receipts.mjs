// Checks a log with a JOSE library and no code of Shinpan's: check_receipts.mjs JWKS LOG
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(new URL("../../tools/node/", import.meta.url));
const { calculateJwkThumbprint, compactVerify, createLocalJWKSet } = require("jose");

const [jwks, log] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
const keys = createLocalJWKSet(JSON.parse(jwks));
for (const key of JSON.parse(jwks).keys) {
  if (key.kid !== (await calculateJwkThumbprint(key))) throw new Error("a kid is not its key's thumbprint");
}
let prev = null;
for (const receipt of log.trim().split("\n")) {
  const { payload, protectedHeader } = await compactVerify(receipt, keys, { algorithms: ["EdDSA"] });
  const ruling = JSON.parse(new TextDecoder().decode(payload));
  if (ruling.prev !== prev) throw new Error(`ruling ${ruling.sequence} does not follow the one before`);
  prev = createHash("sha256").update(receipt).digest("hex");
  console.log(ruling.sequence, protectedHeader.kid, ruling.outcome.result);
}
