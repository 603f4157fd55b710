// One stored game as it goes on, with its clocks, its history and a referee's controls.
import { answerOf, ask, latest } from "./answers.js";
import * as api from "./api.js";
import { board } from "./board.js";
import { clocksCard } from "./clocks.js";
import { aside, button, card, facts, failure, layout, link, playersLine, row } from "./controls.js";
import { countsCard } from "./counts.js";
import { h } from "./dom.js";
import { scoreDoubtsCard } from "./doubts.js";
import { startSettling } from "./drafts.js";
import { certainty, headline } from "./headline.js";
import { sceneOfPosition, sceneOfScore } from "./scenes.js";
import { reporting, state } from "./state.js";
import { COLORS, resultText, termsText, titled } from "./words.js";

/** @import { Call, Schemas } from "./api.js" */
/** @import { Child, Tag } from "./dom.js" */

/** Each answer has the clocks too, so they need no arithmetic here. */
const EVERY_MS = 1000;
const MOST_EVENTS = 1000;

/** @type {(event: Schemas["GameEvent"]) => string} */
function eventText(event) {
  const who = titled(event.actor.color ?? event.actor.role);
  const stones = event.dead?.length ? event.dead.join(" ") : "no stones";
  const result = event.outcome ? resultText(event.outcome) : "";
  return {
    created: "The game is created",
    moved: `${event.move_number}. ${who} ${event.move === "pass" ? "passes" : event.move}`,
    undo_requested: `${who} asks to go back to move ${event.to_move_number}`,
    undo_declined: `${who} drops the request to undo`,
    undone: `${who} agrees to go back to move ${event.to_move_number}`,
    stopped: `Play stops, with ${stones} marked dead`,
    marked: `${who} marks ${stones} dead`,
    accepted: `${who} accepts the marks`,
    unsettled: `${who} asks for a ruling, which is not certain`,
    resumed: `Play resumes, and ${titled(event.to_play ?? "")} moves first`,
    no_result_offered: `${who} offers no result`,
    paused: `${who} pauses the game`,
    unpaused: `${who} lets the game go on`,
    finished: result,
    corrected: `Corrected on appeal: ${result}`,
  }[event.type];
}

/** @type {(game: Schemas["GameState"]) => Tag} */
function historyCard({ id, version }) {
  const after = Math.max(0, version - MOST_EVENTS);
  /** @type {Call<{items: Schemas["GameEvent"][]}>} */
  const call = { path: `${api.game(id).path}/events`, query: { after, limit: version - after } };
  const answer = answerOf(() => ask(call).items);
  const items = (latest("history", answer) ?? [])
    .toReversed()
    .map((event) =>
      h(
        "li",
        {},
        h("time", { datetime: event.at }, new Date(event.at).toLocaleTimeString()),
        eventText(event),
      ),
    );
  const list = h("ol", { class: "plain history", tabindex: 0, "aria-label": "History, latest first" }, items);
  return card("History", list, failure(answer.error));
}

/** @type {(game: Schemas["GameState"]) => string} */
function standingText({ phase, outcome, position, needs_referee, paused }) {
  if (outcome) return resultText(outcome);
  if (paused) return "Paused";
  if (phase === "marking") return needs_referee ? "A referee is needed" : "Marking dead stones";
  return phase === "placing" ? "Black places the handicap" : `${titled(position.to_play)} to play`;
}

/** @type {(game: Schemas["GameState"]) => Child} */
function controls({ id, phase, paused, version }) {
  if (phase === "finished" || state.key?.role === "auditor") return null;
  const pause = { path: `${api.game(id).path}/pause`, method: paused ? "DELETE" : "POST", body: { version } };
  return row(
    button(phase === "marking" ? "Settle the game" : "End the game", () => startSettling(id), {
      class: "primary",
    }),
    button(paused ? "Go on" : "Pause", () => reporting(() => api.send(pause)), { key: "pause" }),
  );
}

/** @type {(game: Schemas["GameState"]) => Tag} */
const factsCard = ({ reference, position: { move_number, captures }, accepted, unsettled, ruling }) =>
  card(
    null,
    facts([
      ["Reference", reference],
      ["Moves", String(move_number)],
      ["Prisoners", `${captures.black} taken by Black, ${captures.white} by White`],
      [
        "Accepted by",
        COLORS.filter((color) => accepted[color])
          .map(titled)
          .join(" and "),
      ],
      ["Not settled", unsettled.join(" ")],
      [
        "Ruling",
        ruling &&
          link(
            `rulings/${ruling.id}`,
            `Ruling ${ruling.sequence}${ruling.supersedes ? ", a correction" : ""}`,
          ),
      ],
    ]),
  );

/** @param {string} id */
export function gameView(id) {
  const answer = answerOf(() => ask(api.game(id), EVERY_MS));
  const game = latest("game", answer);
  if (!game) return failure(answer.error) ?? aside("Loading…");
  const { score, outcome } = game;
  const scene = score ? sceneOfScore(score) : sceneOfPosition(game.position);
  return layout({
    top: [
      headline(
        standingText(game),
        outcome && certainty(outcome, Boolean(score)),
        playersLine(game.players),
        termsText(game),
      ),
    ],
    stage: board({ ...scene, pointed: state.viewpoint.points }),
    side: [
      failure(answer.error),
      controls(game),
      answer.value && clocksCard(game),
      score && scoreDoubtsCard(score),
      score && countsCard(score),
      factsCard(game),
      historyCard(game),
    ],
  });
}
