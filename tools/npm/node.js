// The entry for Node, whose fetch cannot read a file. It stands apart so that no bundler sees `node:fs`.
import { readFile } from "node:fs/promises";
import { load as loadFrom } from "./shinpan.js";

export { ShinpanError } from "./shinpan.js";

/** @type {typeof loadFrom} */
export async function load(source = new URL("./shinpan.wasm", import.meta.url)) {
  return loadFrom(source instanceof URL && source.protocol === "file:" ? await readFile(source) : source);
}
