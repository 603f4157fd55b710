// One signed ruling, for a referee or for a player who has its link. It prints on one page.
import { answerOf, ask, isPassing, latest } from "./answers.js";
import * as api from "./api.js";
import {
  aside,
  button,
  card,
  facts,
  failure,
  layout,
  link,
  notice,
  playersLine,
  row,
  stack,
} from "./controls.js";
import { countsCard } from "./counts.js";
import { h } from "./dom.js";
import { doubtsCard } from "./doubts.js";
import { startAppeal, startSlip } from "./drafts.js";
import { faultNotices, verdictHeadline } from "./headline.js";
import { sentence } from "./messages.js";
import { playersCard, playersLinkOf } from "./sheet.js";
import { signatureOf } from "./signature.js";
import { isUnfinished, stage } from "./stage.js";
import { state, update } from "./state.js";
import { resultText, termsText, timeText } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Child, Tag } from "./dom.js" */

const EVERY_MS = 10000;

const CHECKS = {
  valid: "✓ The signature is valid for this result.",
  invalid: "✗ The signature does not match this ruling. Do not rely on it.",
  uncheckable:
    "The signature was not checked: that needs HTTPS and a recent browser, or the command shinpan verify.",
};

/** @type {(id: string, token?: string) => string} A player's link carries its token on to a correction. */
const placeOf = (id, token) => `${token ?? "rulings"}/${id}`;

/** @type {(ruling: Schemas["Ruling"], token?: string) => Tag} */
function standing({ sequence, superseded_by, current, supersedes, outcome }, token) {
  if (superseded_by) {
    const now = answerOf(() => ask(api.ruling(current, token))).value;
    const text = now ? `ruling ${now.sequence}: ${resultText(now.outcome)}` : "a later ruling";
    return notice([
      h("strong", {}, `Ruling ${sequence} no longer stands.`),
      " It was replaced by ",
      link(placeOf(current, token), text),
      ".",
    ]);
  }
  const effect =
    outcome.reason === "withdrawn"
      ? " It withdraws an earlier one."
      : supersedes && " It corrects an earlier one.";
  return h("p", { class: "notice good" }, h("strong", {}, `Ruling ${sequence} stands.`), effect);
}

/** @type {(ruling: Schemas["Ruling"]) => Child} */
function signatureLine(ruling) {
  const { value, error } = answerOf(() => signatureOf(ruling));
  const tone = value === "valid" ? "notice good" : "notice";
  return (
    failure(error) ??
    h("p", { class: `${tone} unprinted` }, value ? CHECKS[value] : "Checking the signature…")
  );
}

/** @type {(ruling: Schemas["Ruling"], token?: string) => Tag} */
function factsCard(ruling, token) {
  const { supersedes, game, found, engine, issued_by } = ruling;
  return card(
    null,
    facts([
      ["Issued", `${timeText(ruling.issued_at)} (${issued_by.role})`],
      ["Reference", ruling.reference],
      ["Corrects", supersedes && !token && link(placeOf(supersedes), "the earlier ruling")],
      ["Grounds", ruling.grounds],
      ["Overruled", found && `Shinpan found: ${resultText(found.outcome)}`],
      ["Game", game && !token && link(`games/${game}`, "moves and history")],
      ["Id", ruling.id],
      ["Engine", `Shinpan ${engine.version}, model ${engine.model}`],
    ]),
  );
}

/** @type {(ruling: Schemas["Ruling"], token?: string) => Child[]} */
const warnings = ({ conflicts_with, needs_person, superseded_by }, token) => [
  needs_person && !superseded_by && notice(`Check this game. ${sentence(needs_person)}`),
  ...(token ? [] : conflicts_with).map((id) =>
    notice([
      link(placeOf(id), "Another ruling"),
      " stands for this game with a different result. Correct or withdraw one.",
    ]),
  ),
];

function printSheet() {
  update(() => (state.viewpoint = {}));
  print();
}

/** @type {(ruling: Schemas["Ruling"], error?: Error, token?: string) => Tag} */
function sheetOf(ruling, error, token) {
  const record = token ? null : () => ({ body: { sgf: ask(api.sgfOf(api.ruling(ruling.id))) } });
  const study = { verdict: ruling, record };
  const hasStones = ruling.position.board.some((line) => /[XO]/.test(line));
  const acts = !token && state.key?.role !== "auditor";
  const playersLink = acts && playersLinkOf(ruling.id);
  const isReady = !playersLink || playersLink.value || playersLink.error;
  return layout({
    top: [
      verdictHeadline(study, playersLine(ruling.players), termsText(ruling)),
      failure(error) ?? standing(ruling, token),
      signatureLine(ruling),
      ...faultNotices(study),
    ],
    stage: hasStones && stage(study),
    side: [
      row(
        button("Print", isReady && printSheet, { class: "primary" }),
        acts && !ruling.superseded_by && button("Hear an appeal", () => startAppeal(ruling)),
        acts && !hasStones && button("Next slip", startSlip),
      ),
      stack(warnings(ruling, token)),
      ruling.score && !isUnfinished(ruling) && countsCard(ruling.score),
      factsCard(ruling, token),
      playersLink && playersCard(playersLink),
      doubtsCard(study),
    ],
    foot: [
      card("The ruling in words", h("p", {}, ruling.explanation.join(" "))),
      card("Signed receipt", h("p", { class: "receipt" }, ruling.receipt)),
    ],
  });
}

/** @param {string} id @param {string} [token] */
export function rulingView(id, token) {
  const answer = answerOf(() => ask(api.ruling(id, token), EVERY_MS));
  const ruling = latest("ruling", answer);
  if (ruling) return sheetOf(ruling, answer.error, token);
  if (token && answer.error && !isPassing(answer.error))
    return stack(
      h("h1", { tabindex: -1 }, "No such ruling"),
      aside("This link opens no ruling here. Scan the code again."),
    );
  return failure(answer.error) ?? aside("Loading…");
}
