// The main view: a record or a position, its moves, its marks and its ruling.
import * as api from "./api.js";
import { Board } from "./board.js";
import { ask, button, card, failure, field, fill, html, options } from "./dom.js";
import { editor, emptyRows } from "./editor.js";
import {
  countsCard,
  desk,
  disputesCard,
  headline,
  linePlayer,
  notesCard,
  notice,
  sceneOfPosition,
  sceneOfScore,
  Stepper,
  takeToControls,
  verdictHeadline,
} from "./findings.js";
import { askToIssue } from "./issue.js";
import { moveText, playersLine, rulesText } from "./words.js";

/** @import { Schemas, Verdict } from "./api.js" */
/** @import { Setup } from "./editor.js" */
/** @import { Spot } from "./board.js" */

/**
 * @typedef {object} Game What the user has given. Null leaves the choice to the record or the service.
 * @property {Blob | object} body A file is sent as its own bytes, so that the service can read its charset.
 * @property {{rules: string | null, komi: string | null, dead: string | null, charset?: string | null}} query
 * @property {Schemas["Ruling"]} [appealed]
 */
/** @typedef {{replay: Schemas["Validation"], verdict: Verdict, score: Schemas["Score"]}} Answers */

const CHARSETS = [
  ["", "What the file says"],
  ["GB18030", "Simplified Chinese"],
  ["Big5", "Traditional Chinese"],
  ["Shift_JIS", "Japanese"],
  ["EUC-KR", "Korean"],
  ["Latin1", "Western European"],
  ["CP1251", "Cyrillic"],
  ["UTF-16"],
];

/** @type {Game | null} */
let game = null;
/** @type {Answers | null} */
let answers = null;
/** @type {(spot: Spot) => void} What a tap does just now. */
let onTap = () => {};

const top = html("div");
const controls = html("div");
const findings = html("div", { class: "stack" });
const board = new Board((spot) => onTap(spot));
const stepper = new Stepper(showMove);
const rules = html("select", { onchange: changeRules });
const komi = html("input", { type: "number", step: 0.5, onchange: changeKomi });
const picker = html("input", { type: "file", hidden: true });
const charset = html("select", { onchange: changeCharset }, options(CHARSETS));
const charsetRow = html("div", { hidden: true }, field("The file's names are in", charset));
const run = api.latestOnly((error) => {
  if (error instanceof api.Refusal && error.code === "bad_charset") charsetRow.hidden = false;
  fill(top, failure(error));
});

const sources = html(
  "div",
  { class: "row sources" },
  picker,
  button("Open file", () => picker.click()),
  button("Paste", askForText),
  button("Place stones", placeStones),
);
const terms = html("div", { class: "row", hidden: true }, field("Rules", rules), field("Komi", komi));
const view = desk(top, [board.element, controls], [card(null, sources, terms, charsetRow), findings]);

/** @param {Blob} body */
function open(body) {
  start({ body, query: { rules: null, komi: null, dead: null } });
}

/** @param {Blob} body @param {Schemas["Ruling"]} appealed */
export function openAppeal(body, appealed) {
  const { rules, komi, score } = appealed;
  start({
    body,
    appealed,
    query: { rules: JSON.stringify(rules), komi: String(komi), dead: score?.dead.join() ?? null },
  });
}

/** @param {Game} opened */
function start(opened) {
  game = opened;
  answers = null;
  onTap = () => {};
  charset.value = "";
  charsetRow.hidden = true;
  for (const part of [controls, findings]) fill(part);
  // Another game's board must not stay up beside this one's error.
  if (opened.body instanceof Blob) board.show({ rows: emptyRows(19) });
  location.hash = "";
  run(refresh);
}

/** @param {FileList | null | undefined} files */
async function openFile(files) {
  // A copy, since the browser refuses to read a file again once it has been saved over.
  if (files?.length) await run(async () => open(new Blob([await files[0].arrayBuffer()])));
  picker.value = "";
}

function askForText() {
  const text = html("textarea", {
    rows: 8,
    required: true,
    spellcheck: "false",
    placeholder: "(;GM[1]SZ[19]…",
  });
  ask("Paste a record", "Open", [field("SGF, GIB, NGF, UGF or JSON", text)], () =>
    open(new Blob([text.value])),
  );
}

/** @returns {Setup} What was placed before, even if it was refused; else the last position of the record. */
function setupSoFar() {
  if (game && "board" in game.body) return /** @type {Setup} */ (game.body);
  if (!answers) return { board: emptyRows(19) };
  const { position, handicap } = answers.replay;
  return { board: position.board, captures: position.captures, handicap };
}

function placeStones() {
  const replay = answers?.replay;
  const query =
    replay && game?.body instanceof Blob
      ? { rules: JSON.stringify(replay.rules), komi: String(replay.komi), dead: null }
      : { rules: null, komi: null, ...game?.query, dead: null, charset: null };
  const { tap, element } = editor(
    setupSoFar(),
    (rows) => board.show({ rows }),
    (body) => start({ body, query }),
  );
  run(() => {});
  onTap = tap;
  terms.hidden = charsetRow.hidden = true;
  fill(
    top,
    headline("Place stones", null, "Tap a point to put a stone on it, and again to take it off. Then count."),
  );
  fill(findings);
  fill(controls, element);
}

function changeRules() {
  if (game) game.query.rules = rules.value;
  run(refresh);
}

function changeCharset() {
  if (game) game.query.charset = charset.value || null;
  run(refresh);
}

function changeKomi() {
  if (game) game.query.komi = komi.value || null;
  run(refresh);
}

/** @param {string[] | null} dead */
function mark(dead) {
  if (game) game.query.dead = dead && dead.join();
}

/** @param {Spot} spot */
async function flip({ name, stone }) {
  if (!stone || !game || !answers) return;
  const { body, query } = game;
  const { score } = answers;
  // Marking one stone makes the service list its chain. No later tap cancels this, so none is lost.
  const asked = api.score({ body, query: { ...query, dead: name, finish: "false" } });
  await asked.catch(() => {});
  if (game.query !== query) return;
  run(async (signal) => {
    const stones = score.doubtful.find(({ stones }) => stones.includes(name))?.stones ?? (await asked).dead;
    const marked = query.dead?.split(",").filter(Boolean) ?? score.dead;
    mark(marked.includes(name) ? marked.filter((point) => !stones.includes(point)) : [...marked, ...stones]);
    await refresh(signal);
  });
}

/** @param {AbortSignal} signal */
async function refresh(signal) {
  if (!game) return;
  const call = { body: game.body, query: game.query, signal };
  view.ariaBusy = "true";
  try {
    const [replay, verdict] = await Promise.all([api.validate(call), api.adjudicate(call), loadPresets()]);
    answers = { replay, verdict, score: verdict.score ?? (await api.score(call)) };
  } finally {
    view.ariaBusy = "false";
  }
  // The service has the last word: it does not let stones that cannot be captured be counted dead.
  if (game.query.dead !== null) mark(answers.score.dead);
  showAnswers(game, answers);
}

async function loadPresets() {
  if (rules.length) return;
  /** @type {Schemas["Presets"]} */
  const { presets } = await api.json("rules");
  fill(rules, options(presets.map(({ name }) => [name, rulesText(name)])));
}

/** @param {Game} shown @param {Answers} answers */
function showAnswers(shown, { replay, verdict, score }) {
  rules.value = replay.rules.preset ?? "";
  komi.value = String(replay.komi);
  terms.hidden = false;
  if (replay.warnings.some(({ code }) => code === "text_undecoded")) charsetRow.hidden = false;
  const { area, territory } = score.counts;
  const { result: recorded, likely_causes } = verdict.recorded;
  const results = [`Area ${area.result}`, `Territory ${territory.result}`, recorded && `Record ${recorded}`];
  fill(top, verdictHeadline(verdict, playersLine(verdict.players), results.filter(Boolean).join(" · ")));

  const illegal = replay.violations.slice(0, 20).map(({ message, move_number }) =>
    html(
      "div",
      { class: "row spread" },
      message,
      button(`Go to move ${move_number}`, () => showViolation(move_number)),
    ),
  );
  const issue = button(
    shown.appealed ? "Issue the correction" : "Issue the ruling",
    () => askToIssue(shown, verdict, shown.appealed),
    { class: "primary" },
  );
  const unmark = () => run((signal) => (mark(null), refresh(signal)));
  fill(
    findings,
    shown.appealed && notice(`This is the appeal against ruling ${shown.appealed.sequence}.`),
    verdict.needs_person && notice(`Check this game: ${verdict.needs_person}.`),
    illegal.length > 0 && card("Illegal moves", illegal),
    !verdict.score &&
      html("p", { class: "aside" }, "The game did not end in a count. This is the board as it stands."),
    countsCard(score),
    html("div", { class: "row" }, issue, shown.query.dead !== null && button("Undo my marks", unmark)),
    disputesCard(verdict, (line) => playLine(verdict, line)),
    notesCard(`What would explain the record's ${recorded}`, likely_causes),
    notesCard("Worth knowing", score.warnings),
    card(
      null,
      html(
        "details",
        {},
        html("summary", {}, "The ruling in words"),
        verdict.explanation.map((sentence) => html("p", {}, sentence)),
      ),
    ),
  );
  showEnd();
}

function showEnd() {
  if (!answers) return;
  const last = answers.replay.position.move_number;
  stepper.reset(last);
  fill(
    controls,
    last > 0
      ? stepper.element
      : html("p", { class: "aside" }, "Tap a group to flip it between dead and alive."),
  );
  showCount(answers);
}

/** @param {Answers} answers */
function showCount({ replay, verdict, score }) {
  const last = replay.position.move_number;
  const violation = replay.violations.find(({ move_number }) => move_number === last);
  board.show({ ...sceneOfScore(score, verdict.disputes), illegal: violation?.point });
  stepper.say(violation?.message ?? `After move ${last}. Tap a group to flip it between dead and alive.`);
  onTap = flip;
}

/** @param {number} number */
function showViolation(number) {
  takeToControls(controls, stepper.element);
  stepper.go(number);
}

/** @param {number} number */
function showMove(number) {
  if (!game || !answers) return;
  const { body, query } = game;
  const known = answers;
  const last = known.replay.position.move_number;
  run(async (signal) => {
    if (number === last) return showCount(known);
    const { position } = await api.validate({ body, query: { ...query, dead: null, until: number }, signal });
    const violation = known.replay.violations.find(({ move_number }) => move_number === number);
    onTap = () => {};
    board.show({ ...sceneOfPosition(position), illegal: violation?.point });
    stepper.say(
      violation?.message ??
        (position.last_move ? `Move ${number} of ${last}: ${moveText(position.last_move)}` : "The start"),
    );
  });
}

/** @param {Schemas["Verdict"]} verdict @param {string[][]} line */
function playLine(verdict, line) {
  run(() => {});
  onTap = () => {};
  takeToControls(controls, linePlayer(board, verdict, line, showEnd));
}

/** Shows the view as it was left, asking again if the last attempt failed for want of a key, say. */
export function judgeView() {
  if (game && !answers && !controls.firstChild) run(refresh);
  return view;
}

picker.addEventListener("change", () => openFile(picker.files));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files);
});
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
  const text = clipboardData?.getData("text");
  if (clipboardData?.files.length) openFile(clipboardData.files);
  else if (text) open(new Blob([text]));
});

board.show({ rows: emptyRows(19) });
fill(
  top,
  headline(
    "Who won?",
    null,
    "Drop or paste a game record, or place the stones. Shinpan checks every move, finds the dead stones and counts both ways.",
  ),
);
