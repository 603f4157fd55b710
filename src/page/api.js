// The public API, which is the page's only source of answers. The types come from api/openapi.yaml.
import { problemText } from "./messages.js";
import { state } from "./state.js";

/** @typedef {import("shinpan-api").components["schemas"]} Schemas */
/** @typedef {import("shinpan-api").operations} Operations */
/** @typedef {NonNullable<Operations["issueRuling"]["requestBody"]["content"]["application/json"]>} RulingFields */
/** @typedef {RulingFields & {charset?: string}} Fields */
/** @typedef {Record<string, unknown>} Query An object is sent as JSON. */

/**
 * @template Reply
 * @typedef {object} Call Plain data, so that it can be compared and kept.
 * @property {string} path Under `v1/`. It is relative, so that a proxy may serve Shinpan under a prefix.
 * @property {string} [method] POST if there is a body or a file, and otherwise GET.
 * @property {Query} [query]
 * @property {object} [body]
 * @property {string} [file] A record's own bytes in Base64, so that the service can tell their charset.
 * @property {string} [bearer] In place of the user's key.
 * @property {string} [retryKey]
 * @property {Reply} [reply] Never set: it carries the reply's type.
 */

export class Refusal extends Error {
  /** @param {number} status @param {Partial<Schemas["Problem"]>} problem @param {boolean} hadBearer */
  constructor(status, problem, hadBearer) {
    super(problemText(status, problem, hadBearer));
    this.status = status;
    this.code = problem.code;
  }
}

/** @type {(call: Call<unknown>) => string} */
function urlOf({ path, query = {} }) {
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : String(value)]);
  return `v1/${path}${pairs.length ? "?" : ""}${new URLSearchParams(pairs).toString().replaceAll("+", "%20")}`;
}

/** @type {() => never} */
function unreachable() {
  throw new Error("Shinpan cannot be reached. Check the connection.");
}

/** @type {(call: Call<unknown>, signal?: AbortSignal) => Promise<Response>} Throws unless it succeeds. */
export async function request(call, signal) {
  const bearer = call.bearer ?? state.key?.secret;
  const body =
    call.file === undefined
      ? JSON.stringify(call.body)
      : Uint8Array.from(atob(call.file), (byte) => byte.charCodeAt(0));
  const response = await fetch(urlOf(call), {
    method: call.method ?? (body ? "POST" : "GET"),
    headers: {
      ...(bearer && { Authorization: `Bearer ${encodeURIComponent(bearer)}` }),
      ...(call.retryKey && { "Idempotency-Key": call.retryKey }),
    },
    cache: "no-store",
    body,
    signal,
  }).catch(unreachable);
  if (response.ok) return response;
  throw new Refusal(response.status, await response.json().catch(() => ({})), Boolean(bearer));
}

/** @type {<Reply>(call: Call<Reply>, signal?: AbortSignal) => Promise<Reply>} Text if a `format` is asked for. */
export async function send(call, signal) {
  const response = await request(call, signal);
  return (call.query?.format ? response.text() : response.json()).catch(unreachable);
}

/** @type {(blob: Blob) => Promise<string>} */
export async function base64Of(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @typedef {{file: string, query?: Fields} | {body: Fields}} Played A game as it is sent. */

/** @type {(path: string, played: Played, fields: Fields) => Call<any>} */
export const posting = (path, played, fields) =>
  "file" in played
    ? { path, file: played.file, query: { ...played.query, ...fields } }
    : { path, body: { ...played.body, ...fields } };

/** @type {(played: Played, fields?: Fields) => Call<Schemas["Validation"]>} */
export const validation = (played, fields) =>
  posting("validate", played, { on_illegal: "continue", ...fields });

/** @type {(played: Played, fields?: Fields) => Call<Schemas["Score"]>} */
export const score = (played, fields = {}) => posting("score", played, fields);

/** @type {(played: Played, fields?: Fields) => Call<Schemas["Estimate"]>} */
export const estimate = (played, fields) =>
  posting("estimate", played, { on_illegal: "continue", ...fields });

/** @type {Call<Schemas["Presets"]>} */
export const presets = { path: "rules" };

/** @type {(id: string, bearer?: string) => Call<Schemas["Ruling"]>} */
export const ruling = (id, bearer) => ({ path: `rulings/${encodeURIComponent(id)}`, bearer });

/** @type {(query: Operations["listRulings"]["parameters"]["query"]) => Call<{items: Schemas["Ruling"][], next: number | null}>} */
export const rulings = (query) => ({ path: "rulings", query });

/** @type {(id: string) => Call<Schemas["GameState"]>} */
export const game = (id) => ({ path: `games/${encodeURIComponent(id)}` });

/** @type {(query: Operations["listGames"]["parameters"]["query"]) => Call<{items: Schemas["GameSummary"][], next: number | null}>} */
export const games = (query) => ({ path: "games", query });

/** @type {(stored: Call<unknown>) => Call<string>} The SGF of a ruling or of a stored game. */
export const sgfOf = ({ path, bearer }) => ({ path, bearer, query: { format: "sgf" } });
