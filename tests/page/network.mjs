// A proxy between the browser and the service, which holds, fails, loses or alters the replies that a test picks.
import { createServer } from "node:http";

const { SHINPAN_URL } = process.env;

/** Each rule has a `pattern` for the method, address and body, and `apply`, which may forward the request. */
let rules = [];
export const seen = [];

async function serve(request, response) {
  if (request.url === "/blank") return response.setHeader("Content-Type", "text/html").end();
  const body = Buffer.concat(await request.toArray());
  const line = `${request.method} ${decodeURIComponent(request.url)} ${body}`;
  seen.push(request.url);
  const forward = async () => {
    const names = ["accept", "authorization", "idempotency-key", "if-none-match"];
    const headers = Object.entries(request.headers).filter(([name]) => names.includes(name));
    const reply = await fetch(SHINPAN_URL + request.url, {
      method: request.method,
      headers,
      body: body.length ? body : undefined,
    });
    const kept = [...reply.headers].filter(([name]) => !/^content-(length|encoding)$/.test(name));
    return { status: reply.status, headers: Object.fromEntries(kept), text: await reply.text() };
  };
  const rule = rules.find(({ pattern }) => pattern.test(line));
  const { status, headers, text } = await (rule ? rule.apply(forward) : forward());
  const caching = request.url.startsWith("/page/") && { "cache-control": "max-age=3600" };
  response.writeHead(status, { ...headers, ...caching }).end(text);
}

const proxy = createServer((request, response) => serve(request, response).catch(() => response.destroy()));
await new Promise((listening) => proxy.listen(0, "127.0.0.1", listening));
proxy.unref();

export const PAGE_URL = `http://127.0.0.1:${proxy.address().port}/`;

/** Returns a function that ends the rule. Its `count` says how many requests the rule has met. */
function intercept(pattern, apply, ended = () => {}) {
  const rule = { pattern, apply: (forward) => (end.count++, apply(forward)), ended };
  function end() {
    rules = rules.filter((other) => other !== rule);
    ended();
  }
  rules.unshift(rule);
  return Object.assign(end, { count: 0 });
}

export function mendNetwork() {
  for (const { ended } of rules.splice(0)) ended();
}

/** The service acts at once, and its replies wait until the rule ends. */
export function hold(pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  return intercept(pattern, async (forward) => (await Promise.all([forward(), released]))[0], release);
}

export const fail = (pattern) => intercept(pattern, () => ({ status: 503, text: "" }));

/** The service acts, and the connection then breaks. */
export const lose = (pattern) =>
  intercept(pattern, async (forward) => {
    await forward();
    throw new Error("lost");
  });

export const alter = (pattern, change) =>
  intercept(pattern, async (forward) => {
    const reply = await forward();
    return { ...reply, text: change(reply.text) };
  });

export const COUNTING = /^POST \/v1\/(adjudicate|score|rulings.*dry_run\W+true)/;
export const SIGNING = /^POST \/v1\/rulings.*dry_run\W+false/s;
