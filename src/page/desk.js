// The main screen: one draft, its board, its verdict and the form that signs it.
import { answerOf, latest } from "./answers.js";
import {
  aside,
  button,
  card,
  checkbox,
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
import { doubtsCard, notesCard } from "./doubts.js";
import { cancelAppeal } from "./drafts.js";
import { editorView, editStones } from "./editor.js";
import { RECOUNT } from "./endings.js";
import { attemptNotice, signingForm } from "./form.js";
import { faultNotices, headline, verdictHeadline } from "./headline.js";
import { hasKeptRules, judge, overrules, recordOf, statedOf } from "./judging.js";
import { flip } from "./marks.js";
import { sentence } from "./messages.js";
import { labelsOf, playersOf } from "./signing.js";
import { earlierDraftsCard, sourceButtons } from "./sources.js";
import { isUnfinished, stage } from "./stage.js";
import { go, update } from "./state.js";
import { charsetField, confirmButton, endingFields, termsFields } from "./terms.js";
import { Incomplete } from "./typed.js";
import { resultText, termsText } from "./words.js";

/** @import { Answer } from "./answers.js" */
/** @import { Schemas } from "./api.js" */
/** @import { Spot } from "./board.js" */
/** @import { Child, Tag } from "./dom.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Editing } from "./editor.js" */
/** @import { Judgement } from "./judging.js" */
/** @import { Study } from "./stage.js" */

/** @type {(news?: Child) => Tag} */
export const welcomeView = (news) =>
  layout({
    top: [headline("Who won?", null, null, "Drop or paste a record, or place the stones."), news],
    stage: stage(undefined),
    side: [
      card(
        null,
        sourceButtons(),
        aside(
          "Shinpan checks every move, finds the dead stones and counts both ways. Slip records a reported result or a no-show.",
        ),
      ),
      earlierDraftsCard(),
    ],
  });

/** @type {(draft: Draft, judgement: Judgement) => Study} */
const studyOf = (draft, { verdict }) => ({ verdict, record: () => recordOf(draft) });

/** @type {(draft: Draft) => Child} */
function purposeNotice({ appeal, source, attempt }) {
  if (source.kind === "game")
    return notice(["You are settling ", link(`games/${source.id}`, "a stored game"), "."]);
  return (
    appeal &&
    notice(
      ["This is the appeal against ", link(`rulings/${appeal.id}`, `ruling ${appeal.sequence}`), "."],
      button("Set aside", () => go("board")),
      button("Discard", !attempt && (() => cancelAppeal(appeal))),
    )
  );
}

/** @type {(judgement: Judgement) => string} */
function detailText({ verdict, unmarked, dead }) {
  const found = verdict.found?.outcome ?? (dead && unmarked?.outcome);
  if (found)
    return `${verdict.found || unmarked?.score?.dead_source === "detected" ? "Shinpan found" : "Before your marks"}: ${resultText(found)}`;
  const { result } = verdict.recorded;
  return result && result !== "?" ? `${termsText(verdict)} · record ${result}` : termsText(verdict);
}

/** It never shows a result but that of the draft as it stands. @type {(draft: Draft, judged: Answer<Judgement>) => Tag} */
function draftHeadline(draft, { value, error }) {
  const players = playersLine(playersOf(answerOf(() => labelsOf(draft)).value ?? draft.labels));
  if (value) return verdictHeadline(studyOf(draft, value), players, detailText(value));
  const title = draft.source.kind === "slip" ? "A slip or a no-show" : error ? "Not counted" : "Counting…";
  return headline(title, null, players, error?.message);
}

/** @type {(draft: Draft, judgement: Judgement | undefined) => Child} */
function marksControls(draft, judgement) {
  const unmarked = judgement?.unmarked;
  if (!unmarked) return null;
  const { verdict, dead } = judgement;
  const isRefused = dead?.some((stone) => !verdict.score?.dead.includes(stone));
  const isOffered = draft.marks.length > 0 || draft.overrules !== undefined || !verdict.outcome.certain;
  const undo = () => update(() => Object.assign(draft, { marks: [], overrules: undefined }));
  return stack(
    isRefused && notice("Stones that cannot be captured count as alive, unless a referee overrules."),
    isOffered &&
      draft.source.kind !== "game" &&
      checkbox(
        "I decide as referee that the marked stones are the dead ones",
        overrules(draft, unmarked),
        (is) => (draft.overrules = is),
      ),
    draft.marks.length > 0 && row(button("Undo my marks", undo, { "data-leads": ".board" })),
  );
}

/** @type {(draft: Draft, shown: Judgement | undefined, error?: Error) => Tag} */
function controlsCard(draft, shown, error) {
  const { kind } = draft.source;
  const verdict = shown?.verdict;
  const hasStones = verdict?.position.board.some((line) => /[XO]/.test(line)) ?? false;
  const edits = kind === "board" || (hasStones && kind !== "game");
  return card(
    null,
    sourceButtons(draft),
    kind !== "game" && termsFields(draft, verdict),
    shown && confirmButton(draft, shown),
    charsetField(draft, verdict?.warnings ?? [], error),
    h(
      "div",
      { class: "row ending" },
      endingFields(draft, hasStones || draft.ending === RECOUNT),
      edits && button("Edit the stones", () => editStones(draft, verdict)),
    ),
    marksControls(draft, shown),
  );
}

/** @type {(draft: Draft, judgement: Judgement) => Schemas["Warning"][]} Rules that were kept are still a guess. */
function warningsOf(draft, judgement) {
  const { verdict } = judgement;
  const stated = /** @type {Schemas["Validation"] | null | undefined} */ (
    answerOf(() => statedOf(draft)).value
  );
  const kept = hasKeptRules(draft, judgement) ? (stated?.warnings ?? []) : [];
  const warnings = [
    ...kept.filter(({ code }) => code === "rules_assumed"),
    ...(verdict.score ?? verdict).warnings,
  ];
  return warnings.filter(({ code }) => code !== "unfinished_game");
}

/** @type {(draft: Draft, judgement: Judgement) => Child[]} */
function findings(draft, judgement) {
  const { verdict } = judgement;
  const { score, recorded, needs_person, explanation } = verdict;
  return [
    needs_person && !isUnfinished(verdict) && notice(`Check this game. ${sentence(needs_person)}`),
    doubtsCard(studyOf(draft, judgement)),
    score && !isUnfinished(verdict) && countsCard(score),
    notesCard(`What would explain the record's ${recorded.result}`, recorded.likely_causes),
    notesCard("Worth knowing", warningsOf(draft, judgement)),
    card(
      null,
      h(
        "details",
        { open: !score },
        h("summary", {}, "The ruling in words"),
        explanation.map((text) => h("p", {}, text)),
      ),
    ),
  ];
}

/** @type {(draft: Draft, judgement: Judgement | undefined) => ((spot: Spot) => unknown) | undefined} */
function tapOf(draft, judgement) {
  const unmarked = judgement?.unmarked;
  if (!unmarked || draft.attempt || isUnfinished(judgement.verdict)) return undefined;
  return ({ name, stone }) => stone && flip(draft, unmarked, name);
}

/** @param {Draft} draft */
export function draftView(draft) {
  const { issued, appeal, source } = draft;
  // An appeal is heard once, and a stored game ends once.
  if (issued && (appeal || source.kind === "game"))
    return welcomeView(
      notice(["That was signed as ", link(`rulings/${issued.id}`, `ruling ${issued.sequence}`), "."]),
    );
  if (draft.editor) return editorView(/** @type {Editing} */ (draft), purposeNotice(draft));
  const judged = answerOf(() => judge(draft));
  // The last judgement keeps the layout still. Its figures are hidden until they are current.
  const shown = latest("judgement", judged);
  const hasBoard = source.kind !== "slip";
  const study = shown && studyOf(draft, shown);
  /** @type {(...children: Child[]) => Tag} */
  const editable = (...children) => h("fieldset", { disabled: Boolean(draft.attempt) }, children);
  return layout({
    top: [
      h("div", { class: hasBoard && "steady" }, draftHeadline(draft, judged)),
      purposeNotice(draft),
      ...(study ? faultNotices(study) : []),
    ],
    stage: hasBoard && stage(study, tapOf(draft, shown), !judged.value),
    side: [
      !(judged.error instanceof Incomplete) && failure(judged.error),
      editable(controlsCard(draft, shown, judged.error), signingForm(draft, judged)),
      attemptNotice(draft),
      h("div", { class: judged.value ? "stack" : "stack stale" }, shown && findings(draft, shown)),
      earlierDraftsCard(draft),
    ],
  });
}
