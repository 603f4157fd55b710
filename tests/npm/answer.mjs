// Prints the package's answers to questions.json: answer.mjs node|page|worker
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { load } from "shinpan";
import { ask } from "./ask.mjs";

const ASKING = `
  import { load } from "/node_modules/shinpan/shinpan.js";
  import { ask } from "/ask.mjs";
  const answers = ask(await load(), await (await fetch("/questions.json")).json());`;
const SERVED = {
  "/": "<!doctype html><title>An app</title>",
  "/page.js": `${ASKING} export default answers;`,
  "/worker.js": `${ASKING} postMessage(answers);`,
};

/** A plain host of files, which does not know the type of a .wasm file. */
async function serve({ url }, response) {
  const body = SERVED[url] ?? (await readFile(`.${url}`).catch(() => undefined));
  const type = url === "/" ? "text/html" : /\.m?js$/.test(url) ? "text/javascript" : "text/plain";
  response.writeHead(body ? 200 : 404, {
    "Content-Type": type,
    "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'",
  });
  response.end(body);
}

async function inChromium(work) {
  const { launch } = await import(process.env.LAUNCHER);
  const server = createServer(serve);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await launch("chrome", process.env.CHROMIUM);
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await page.evaluate(work);
  } finally {
    await browser.close();
    server.close();
  }
}

const PLACES = {
  node: async () => JSON.stringify(ask(await load(), JSON.parse(await readFile("questions.json", "utf8")))),
  page: () => inChromium(async () => JSON.stringify((await import("/page.js")).default)),
  worker: () =>
    inChromium(
      () =>
        new Promise((resolve, reject) => {
          const worker = new Worker("/worker.js", { type: "module" });
          worker.onmessage = ({ data }) => resolve(JSON.stringify(data));
          worker.onerror = ({ message }) => reject(new Error(message));
        }),
    ),
};

console.log(await PLACES[process.argv[2]]());
