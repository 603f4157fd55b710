// What the loader adds to the C: JavaScript's own kinds of input, its errors, and memory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ShinpanError, load } from "shinpan";

// The loader shows its instances to nobody, so they are caught as they are made.
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) {
    super(...given);
    memories.push(this.exports.memory);
  }
};

const path = createRequire(import.meta.url).resolve("shinpan/shinpan.wasm");
const wasm = readFileSync(path);
const referee = await load();
const GAME = {
  rules: "chinese",
  komi: 0.5,
  board: ["..XO.", "O.XO.", "..XO.", "..XO.", "..XO."],
  dead: ["A4"],
};
const RECORD = "(;SZ[3]KM[0.5]RU[Chinese]CA[GB2312]PB[黑];B[bb];W[];B[])";

function refuses(code, detail, game, options) {
  assert.throws(
    () => referee.score(game, options),
    (error) => {
      assert.ok(error instanceof ShinpanError, error);
      assert.deepEqual([error.code, error.message], [code, error.problem.detail]);
      assert.match(error.message, detail);
      return true;
    },
  );
  assert.equal(referee.score(GAME).result, "B+4.5", "the referee is still usable");
}

test("it loads from bytes, a compiled module or a URL", async () => {
  const url = `data:application/wasm;base64,${wasm.toString("base64")}`;
  for (const source of [wasm, new WebAssembly.Module(wasm), url, pathToFileURL(path).href])
    assert.equal((await load(source)).score(GAME).result, "B+4.5");
});

test("a string is not decoded a second time, whatever its CA says", () => {
  assert.equal(referee.validate(RECORD).players.black.name, "黑");
});

test("bytes may be any view of a buffer", () => {
  const padded = new TextEncoder().encode(`(;SZ[9])${RECORD}(;SZ[9])`);
  const view = padded.subarray(8, -8);
  for (const bytes of [
    view,
    Buffer.from(view),
    view.slice().buffer,
    new DataView(padded.buffer, 8, view.length),
  ])
    assert.equal(referee.score(bytes).result, "B+8.5");
});

test("options may be numbers, lists and objects, and undefined is no option", () => {
  const options = { komi: 7, dead: ["A4"], rules: { preset: "chinese", suicide: true }, handicap: undefined };
  const { result, rules } = referee.score({ ...GAME, dead: [] }, options);
  assert.deepEqual([result, rules.suicide], ["W+2", true]);
});

test("what JSON.stringify would quietly change is refused", () => {
  refuses("bad_value", /komi/, { ...GAME, komi: NaN });
  refuses("bad_value", /komi/, GAME, { komi: Infinity });
  refuses("bad_request", /the game cannot be a Promise/, Promise.resolve(GAME));
  refuses("bad_request", /the game cannot be a Blob/, new Blob([RECORD]));
  refuses("bad_request", /`dead` cannot be a Set/, { ...GAME, dead: new Set(["A4"]) });
  refuses("bad_request", /`komi` cannot be a Function/, { ...GAME, komi: () => 6.5 });
});

test("other bad input throws the problem", () => {
  const circle = {};
  circle.rules = circle;
  refuses("bad_request", /circular/, circle);
  refuses("bad_request", /options/, GAME, "japanese");
  refuses("bad_record", /empty/, undefined);
  refuses("bad_json", /./, GAME, { rules: "chinese\0" });
  refuses("not_acceptable", /format/, GAME, { format: "png" });
  refuses("too_large", /8 MiB/, new Uint8Array((8 << 20) + 1));
});

test("a call that is cut short leaves the referee usable", () => {
  const { TextDecoder } = globalThis;
  globalThis.TextDecoder = undefined; // which the module calls for Shift_JIS
  const named = Buffer.from("(;SZ[3]CA[Shift_JIS]PB[\xfb\xfc])", "latin1");
  const instances = memories.length;
  assert.throws(() => referee.validate(named), TypeError);
  globalThis.TextDecoder = TextDecoder;
  assert.equal(referee.validate(named).players.black.name, "髙");
  assert.equal(memories.length, instances + 1);
});

test("the memory of a huge input is given back", () => {
  const instances = memories.length;
  const wide = Buffer.from(`\ufeff${RECORD}${" ".repeat(4e6)}`, "utf16le");
  assert.equal(referee.score(wide, { charset: "UTF-16" }).result, "B+8.5");
  referee.score(GAME);
  assert.equal(memories.length, instances + 1);
  assert.ok(memories.at(-1).buffer.byteLength < 8 << 20);
});

test("memory is level over 100,000 calls", () => {
  const settled = { board: [".XO.", "XXOO", ".XO."] };
  const round = () => {
    referee.adjudicate(settled, { format: "svg" });
    for (let i = 0; i < 33; i++) {
      referee.score(settled);
      referee.validate(RECORD);
      assert.throws(() => referee.score({ size: 3, moves: ["A1", "A1"] }), ShinpanError);
    }
  };
  const held = () => {
    globalThis.gc();
    return { instances: memories.length, module: memories.at(-1).buffer.byteLength };
  };
  round();
  const [before, heap] = [held(), process.memoryUsage().heapUsed];
  for (let i = 0; i < 1000; i++) round();
  assert.deepEqual(held(), before);
  assert.ok(process.memoryUsage().heapUsed - heap < 1e6, "ten bytes a call would show");
});
