// Stored rulings: the list, and one ruling laid out to be printed on a page.
import { json, send } from "./api.js";
import { Board } from "./board.js";
import { button, card, facts, failure, field, fill, html } from "./dom.js";
import {
  countsCard,
  desk,
  disputesCard,
  linePlayer,
  notice,
  sceneOfVerdict,
  takeToControls,
  verdictHeadline,
} from "./findings.js";
import { openAppeal } from "./judge.js";
import { listView } from "./lists.js";
import { outcomeText, playersLine, termsText, timeText } from "./words.js";

/** @import { Schemas } from "./api.js" */

/** @type {(id: string, text: string) => HTMLElement} */
export const rulingLink = (id, text) => html("a", { href: `#rulings/${encodeURIComponent(id)}` }, text);

export function rulingsView() {
  const filters = [
    field("Reference", html("input", { name: "reference" })),
    field("Player", html("input", { name: "player" })),
  ];
  /** @type {Record<string, (ruling: Schemas["Ruling"]) => Node | string | null>} */
  const columns = {
    Ruling: ({ id, sequence, outcome }) => rulingLink(id, `${sequence}. ${outcomeText(outcome)}`),
    Players: ({ players }) => playersLine(players),
    Reference: ({ reference }) => reference,
    Issued: ({ issued_at }) => timeText(issued_at),
    Note: ({ superseded_by, supersedes, outcome }) =>
      superseded_by ? "Replaced" : supersedes ? "On appeal" : outcome.certain ? null : "Not certain",
  };
  return listView("Rulings", "rulings", filters, columns);
}

/** @param {Schemas["Ruling"]} ruling */
function factsCard(ruling) {
  const { supersedes, game, found, engine } = ruling;
  return card(
    `Ruling ${ruling.sequence}`,
    facts([
      ["Issued", timeText(ruling.issued_at)],
      ["Reference", ruling.reference],
      ["Replaces", supersedes && rulingLink(supersedes, "the earlier ruling")],
      ["Grounds", ruling.grounds],
      ["Overruled", found && `Shinpan itself found: ${outcomeText(found.outcome)}`],
      ["Game", game && html("a", { href: `#games/${encodeURIComponent(game)}` }, "moves and history")],
      ["Id", ruling.id],
      ["Engine", `Shinpan ${engine.version}, model ${engine.model}`],
    ]),
  );
}

/** @type {(id: string) => Promise<Blob>} The uploaded file if it was kept, since that has the recorded result. */
async function recordOf(id) {
  const response = await send(`rulings/${id}/original`).catch(() =>
    send(`rulings/${id}`, { query: { format: "sgf" } }),
  );
  return response.blob();
}

/** @param {string} id */
export async function rulingView(id) {
  /** @type {Schemas["Ruling"]} */
  const ruling = await json(`rulings/${encodeURIComponent(id)}`);
  const board = new Board();
  const controls = html("div");
  const showRuling = () => {
    board.show(sceneOfVerdict(ruling));
    fill(controls);
  };
  const appeal = () =>
    recordOf(ruling.id)
      .then((body) => openAppeal(body, ruling))
      .catch((error) => fill(controls, failure(error)));
  showRuling();

  const replaced =
    ruling.superseded_by &&
    notice("This ruling was replaced on appeal by ", rulingLink(ruling.superseded_by, "a later ruling"), ".");
  const view = desk(
    verdictHeadline(ruling, playersLine(ruling.players), termsText(ruling)),
    [board.element, controls],
    [
      replaced,
      ruling.needs_person && notice(`Check this game: ${ruling.needs_person}.`),
      html(
        "div",
        { class: "row" },
        button("Print", () => (showRuling(), print()), { class: "primary" }),
        !replaced && button("Hear an appeal", appeal),
      ),
      ruling.score && countsCard(ruling.score),
      factsCard(ruling),
      disputesCard(ruling, (line) => takeToControls(controls, linePlayer(board, ruling, line, showRuling))),
    ],
  );
  view.append(
    html(
      "div",
      { class: "foot" },
      card("The ruling in words", html("p", {}, ruling.explanation.join(" "))),
      card("Signed receipt", html("p", { class: "receipt" }, ruling.receipt)),
    ),
  );
  return view;
}
