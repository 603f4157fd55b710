// The public API, which is the page's only source of answers. The types come from api/openapi.yaml.

/** @typedef {import("shinpan-api").components["schemas"]} Schemas */
/** @typedef {Schemas["Verdict"] & {players: Schemas["Players"]}} Verdict */
/** @typedef {Record<string, string | number | object | null | undefined>} Query An object is sent as JSON. */
/** @typedef {{body?: Blob | object, query?: Query, headers?: Record<string, string>, signal?: AbortSignal}} Call */

// The key lasts as long as the tab, since a tournament's laptop is shared.
const KEY_ITEM = "shinpan-key";

export const currentKey = () => sessionStorage.getItem(KEY_ITEM) ?? "";

/** @param {string} key */
export function useKey(key) {
  sessionStorage.setItem(KEY_ITEM, key);
}

export class Refusal extends Error {
  /** @param {number} status @param {string} detail @param {string} [code] */
  constructor(status, detail, code) {
    super(detail.charAt(0).toUpperCase() + detail.slice(1));
    this.status = status;
    this.code = code;
  }
}

/** @type {(path: string, query?: Query) => string} Relative, so that a proxy may serve Shinpan under a prefix. */
export function urlOf(path, query = {}) {
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : String(value)]);
  return `v1/${path}${pairs.length ? "?" : ""}${new URLSearchParams(pairs).toString().replaceAll("+", "%20")}`;
}

/** @type {(path: string, call?: Call) => Promise<Response>} A POST if it has a body. Throws unless it succeeds. */
export async function send(path, { body, query, headers, signal } = {}) {
  const key = currentKey();
  const request = new Request(urlOf(path, query), {
    method: body ? "POST" : "GET",
    body: !body || body instanceof Blob ? body : JSON.stringify(body),
    headers: { ...(key && { Authorization: `Bearer ${key}` }), ...headers },
    signal,
  });
  const response = await fetch(request).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("Shinpan cannot be reached. Check the connection and try again.");
  });
  if (response.ok) return response;
  if (response.status === 401 && !key)
    throw new Refusal(401, "This needs a key. Add one at the top of the page.");
  const problem = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  throw new Refusal(response.status, problem.detail, problem.code);
}

/** @type {(path: string, call?: Call) => Promise<any>} */
export const json = async (path, call) => (await send(path, call)).json();

/** @type {(call: Call) => Promise<Schemas["Validation"]>} */
export const validate = (call) =>
  json("validate", { ...call, query: { on_illegal: "continue", ...call.query } });

/** @type {(call: Call) => Promise<Schemas["Score"]>} */
export const score = (call) => json("score", { ...call, query: { on_illegal: "continue", ...call.query } });

/** @type {(call: Call) => Promise<Verdict>} */
export const adjudicate = (call) => json("adjudicate", call);

/**
 * Makes a runner whose every task cancels the one before, so that a slow answer never replaces a newer one.
 * @param {(error: unknown) => void} fail
 */
export function latestOnly(fail) {
  let running = new AbortController();
  return async (/** @type {(signal: AbortSignal) => unknown} */ task) => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) fail(error);
    }
  };
}
