// The boxes for a draft's rules, komi and result.
import { answerOf, ask } from "./answers.js";
import * as api from "./api.js";
import { button, choiceField, failure, numberField, row, stack } from "./controls.js";
import { endingChoices, ENDINGS } from "./endings.js";
import { hasKeptRules } from "./judging.js";
import { update } from "./state.js";
import { rulesText } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Child, Tag } from "./dom.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Judgement } from "./judging.js" */

const CHARSETS = Object.entries({
  "": "What the file says",
  GB18030: "Simplified Chinese",
  Big5: "Traditional Chinese",
  Shift_JIS: "Japanese",
  "EUC-KR": "Korean",
  Latin1: "Western European",
  CP1251: "Cyrillic",
  "UTF-16LE": "UTF-16",
});

/** @type {(draft: Draft, used?: Schemas["Terms"]) => Tag} A box that was left alone shows what was used. */
export function termsFields({ terms, source }, used) {
  const { value, error } = answerOf(() => ask(api.presets));
  const rules = terms.rules ?? used?.rules.preset ?? "";
  const names = new Set([rules, ...(value?.presets.map(({ name }) => name) ?? [])].sort());
  const choices = [...names].map((name) => [name, name ? rulesText(name) : "Choose…"]);
  const asksHandicap = source.kind === "board" || source.kind === "slip";
  return stack(
    row(
      choiceField("Rules", rules, choices, (name) => (terms.rules = name || undefined)),
      numberField("Komi", terms.komi ?? String(used?.komi ?? ""), (text) => (terms.komi = text)),
      asksHandicap &&
        numberField("Handicap", terms.handicap ?? "", (text) => (terms.handicap = text), {
          placeholder: "none",
        }),
    ),
    // Where a key is wanted, the verdict has said so.
    !(error instanceof api.Refusal && error.status === 401) && failure(error),
  );
}

/** @type {(draft: Draft, judgement: Judgement) => Child} Stating what was assumed takes its doubt away. */
export function confirmButton(draft, judgement) {
  const { rules, komi, doubts = [] } = judgement.verdict;
  const isAssumed =
    hasKeptRules(draft, judgement) || doubts.some(({ code }) => code === "rules" || code === "komi");
  const confirm = () => {
    draft.options = rules;
    draft.terms = {
      ...draft.terms,
      rules: draft.terms.rules ?? rules.preset,
      komi: draft.terms.komi ?? String(komi),
    };
  };
  return isAssumed && row(button("Confirm the rules and komi", () => update(confirm)));
}

/** @type {(draft: Draft, hasStones: boolean) => Tag} */
export const endingFields = (draft, hasStones) =>
  row(
    choiceField("Result", draft.ending, endingChoices(draft, hasStones), (name) => (draft.ending = name)),
    ENDINGS[draft.ending]?.reason === "count" &&
      numberField("Margin", draft.margin, (text) => (draft.margin = text), { placeholder: "not given" }),
  );

/** @type {(draft: Draft, warnings: Schemas["Warning"][], error?: Error) => Child} */
export function charsetField({ source, terms }, warnings, error) {
  const isUnread =
    warnings.some(({ code, message }) => code === "text_undecoded" || message.includes("`charset")) ||
    (error instanceof api.Refusal && ["bad_charset", "bad_record"].includes(error.code ?? ""));
  return (
    source.kind === "file" &&
    (isUnread || terms.charset !== undefined) &&
    choiceField("The file's language", terms.charset ?? "", CHARSETS, (name) => (terms.charset = name))
  );
}
