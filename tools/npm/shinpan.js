// Carries bytes to and from shinpan.wasm (src/wasm/calls.c). All reading, judging and writing happens there.

/** @import { components, paths } from "./api.js" */

/** @typedef {components["schemas"]["Game"]} Game */
/** @typedef {components["schemas"]["Case"]} Case */
/** @typedef {components["schemas"]["Problem"]} Problem */
/** @typedef {Answer<"/v1/validate">} Validation */
/** @typedef {Answer<"/v1/score">} Score */
/** @typedef {Answer<"/v1/adjudicate">} Ruling */
/** @typedef {Answer<"/v1/estimate">} Estimate */

/**
 * @template {"/v1/validate" | "/v1/score" | "/v1/adjudicate" | "/v1/estimate"} Route
 * @typedef {paths[Route]["post"]["responses"][200]["content"]["application/json"]} Answer
 */

/**
 * Fields that win over those of the game, as a route's query parameters do.
 * @template Fields
 * @typedef {Partial<Fields> & Pick<components["parameters"]["GameFields"], "charset">} Options
 */

/**
 * Takes a JSON game, or the text or bytes of a record file or diagram. Throws a {@link ShinpanError}.
 * @template Fields, Reply
 * @template [Format="text" | "svg" | "sgf"]
 * @typedef {{
 *   (game: Fields | string | BufferSource | Uint8Array, options?: Options<Fields> & {format?: "json"}): Reply,
 *   (game: Fields | string | BufferSource | Uint8Array, options: Options<Fields> & {format: Format}): string,
 * }} Task
 */

/**
 * @typedef {object} Referee
 * @property {Task<Game, Validation>} validate Checks every move. An illegal game is an answer.
 * @property {Task<Game, Score>} score Finds the dead stones, and counts by area and by territory.
 * @property {Task<Case, Ruling>} adjudicate Rules on claims, illegal moves and recorded results.
 * @property {Task<Game, Estimate, "text" | "svg">} estimate Says who leads, and who is likely to own each point, at any move.
 */

/** The input was refused. `problem` is what the server would send. */
export class ShinpanError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.name = "ShinpanError";
    this.code = problem.code;
    this.problem = problem;
  }
}

const REPLY_TEXT = 1;
const REPLY_PROBLEM = 2;
/** An instance's memory never shrinks, so one that a huge input has stretched past this is let go. */
const MOST_KEPT_BYTES = 32 << 20;

/** @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/**
 * JSON.stringify would turn a NaN into null and a File or Promise into {}, and drop a function. Each would
 * then be scored.
 * @param {unknown} value
 */
function toJson(value) {
  return JSON.stringify(value, (name, item) => {
    if (!["Object", "Array", "String", "Number", "Boolean", "Null", "Undefined"].includes(kindOf(item)))
      throw new TypeError(`${name ? `\`${name}\`` : "the game"} cannot be a ${kindOf(item)}`);
    return typeof item === "number" && !Number.isFinite(item) ? String(item) : item;
  });
}

/**
 * The bytes of the game, and those of its options as a JSON object of strings.
 * @param {unknown} game
 * @param {object} [options]
 */
function encode(game, options) {
  if (kindOf(options ?? {}) !== "Object") throw new TypeError("the options must be an object");
  // A string has been decoded already, whatever the record says of itself.
  const given = Object.entries({ ...options, ...(typeof game === "string" && { charset: "UTF-8" }) })
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => [name, typeof value === "object" ? toJson(value) : String(value)]);
  const encoder = new TextEncoder();
  const bytes = ArrayBuffer.isView(game)
    ? new Uint8Array(game.buffer, game.byteOffset, game.byteLength)
    : kindOf(game) === "ArrayBuffer"
      ? new Uint8Array(/** @type {ArrayBuffer} */ (game))
      : encoder.encode(typeof game === "string" ? game : toJson(game));
  return [bytes, encoder.encode(JSON.stringify(Object.fromEntries(given)))];
}

/** The C library links in a few system calls, which only a failed assertion would make. */
const NO_SYSTEM = new Proxy(
  {},
  {
    get: (_, name) => () => {
      throw new WebAssembly.RuntimeError(`a fault in shinpan.wasm called ${String(name)}`);
    },
  },
);

/** One instance of the module. */
class Instance {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    /** @type {(...words: number[]) => number | undefined} */
    const decode = (label, labelLength, start, length) =>
      this.text(start, length, this.text(label, labelLength)).codePointAt(0);
    const { exports } = new WebAssembly.Instance(module, {
      host: { decode },
      wasi_snapshot_preview1: NO_SYSTEM,
    });
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.functions = /** @type {Record<string, (...words: number[]) => number>} */ (exports);
    this.functions._initialize();
  }

  /**
   * @param {number} start
   * @param {number} length
   */
  text(start, length, charset = "utf-8") {
    return new TextDecoder(charset).decode(new Uint8Array(this.memory.buffer, start, length));
  }

  /**
   * @param {string} task
   * @param {Uint8Array[]} input
   */
  call(task, [game, options]) {
    const room = this.functions.reserve(game.length, options.length);
    if (room) {
      new Uint8Array(this.memory.buffer).set(game, room);
      new Uint8Array(this.memory.buffer).set(options, room + game.length);
    }
    const reply = this.functions[task]();
    const [kind, start, length] = new Uint32Array(this.memory.buffer, reply, 3);
    if (!start) throw new RangeError("out of memory");
    return { kind, text: this.text(start, length) };
  }
}

/** @param {string | URL | BufferSource | Uint8Array | WebAssembly.Module} source */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL))
    return WebAssembly.compile(/** @type {BufferSource} */ (source));
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot load ${source}: HTTP ${response.status}`);
  // Not compileStreaming, which fails where a server does not know the type of a .wasm file.
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * Loads the referee, whose calls are then synchronous.
 * @param {string | URL | BufferSource | Uint8Array | WebAssembly.Module} [source] `shinpan.wasm` or its URL, if it
 *   is not beside this file.
 * @returns {Promise<Referee>}
 */
export async function load(source = new URL("./shinpan.wasm", import.meta.url)) {
  const module = await compile(source);
  /** @type {Instance | undefined} */
  let idle = new Instance(module);

  /** @type {(task: string) => (game: unknown, options?: object) => any} */
  const caller = (task) => (game, options) => {
    let input;
    let called = task;
    try {
      input = encode(game, options);
    } catch (error) {
      [called, input] = ["refuse", encode(/** @type {Error} */ (error).message)];
    }
    // An instance comes back only if its call returns: one that was cut short may be in any state.
    const instance = idle ?? new Instance(module);
    idle = undefined;
    const { kind, text } = instance.call(called, input);
    if (instance.memory.buffer.byteLength <= MOST_KEPT_BYTES) idle = instance;
    if (kind === REPLY_PROBLEM) throw new ShinpanError(JSON.parse(text));
    return kind === REPLY_TEXT ? text : JSON.parse(text);
  };
  return {
    validate: caller("validate"),
    score: caller("score"),
    adjudicate: caller("adjudicate"),
    estimate: caller("estimate"),
  };
}
