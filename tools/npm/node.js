// The entry for Node, whose fetch cannot read a file. It stands apart so that no bundler sees `node:fs`.
import { readFile } from "node:fs/promises";
import { load as loadFrom } from "./shinpan.js";

export { ShinpanError } from "./shinpan.js";

/** @type {typeof loadFrom} */
export async function load(source = new URL("./shinpan.wasm", import.meta.url)) {
  const url = typeof source === "string" ? new URL(source) : source;
  return loadFrom(url instanceof URL && url.protocol === "file:" ? await readFile(url) : url);
}
