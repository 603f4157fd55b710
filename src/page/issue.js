// The form that turns what is on the board into a signed ruling.
import { json } from "./api.js";
import { ask, field, html, options } from "./dom.js";
import { outcomeText } from "./words.js";

/** @import { Query, Schemas, Verdict } from "./api.js" */

const DECLARED = [
  ...["resignation", "time", "forfeit"].flatMap((reason) =>
    /** @type {const} */ (["black", "white"]).map((winner) => ({ reason, winner })),
  ),
  ...["no_result", "both_lose", "both_win"].map((reason) => ({ reason, winner: null })),
];

// randomUUID is missing on a plain-HTTP tournament network.
const newRetryKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/**
 * @param {{body: Blob | object, query: Query}} game
 * @param {Verdict} verdict What the board shows.
 * @param {Schemas["Ruling"]} [appealed] The ruling that this one corrects.
 */
export function askToIssue({ body, query }, verdict, appealed) {
  const players = appealed?.players ?? verdict.players;
  const reference = html("input", { value: appealed?.reference, placeholder: "Round 3, table 12" });
  const black = html("input", { value: players?.black?.name });
  const white = html("input", { value: players?.white?.name });
  const grounds = html("input", { required: true });
  const overrule = html("input", { type: "checkbox" });
  const ends = DECLARED.map((end, index) => [
    String(index),
    outcomeText({ ...end, result: "", margin: null }),
  ]);
  const ending = html("select", {}, options([["", `As shown: ${outcomeText(verdict.outcome)}`], ...ends]));
  const controls = [
    field("Result", ending),
    html("div", { class: "row" }, field("Black", black), field("White", white)),
    field("Reference", reference),
    appealed && field(`Grounds for replacing ruling ${appealed.sequence}`, grounds),
    verdict.score &&
      html(
        "label",
        { class: "check" },
        overrule,
        "I decide as referee that the marked stones are the dead ones",
      ),
  ];

  /** @type {(input: HTMLInputElement) => object | undefined} */
  const renamed = (input) =>
    input.value && input.value !== input.defaultValue ? { name: input.value } : undefined;
  let retryKey = newRetryKey();
  const form = ask("Issue the ruling", "Issue and sign", controls, async () => {
    /** @type {Schemas["Ruling"]} */
    const ruling = await json("rulings", {
      body,
      headers: { "Idempotency-Key": retryKey },
      query: {
        ...query,
        reference: reference.value || null,
        players: renamed(black) || renamed(white) ? { black: renamed(black), white: renamed(white) } : null,
        declared: ending.value ? DECLARED[Number(ending.value)] : null,
        override: overrule.checked && !ending.value ? { dead: verdict.score?.dead } : null,
        supersedes: appealed?.id,
        grounds: appealed && grounds.value,
      },
    });
    location.hash = `rulings/${ruling.id}`;
  });
  form.addEventListener("input", () => (retryKey = newRetryKey()));
}
