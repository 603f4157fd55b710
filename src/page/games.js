// Stored games: the list, and one game watched live.
import { json, Refusal, urlOf } from "./api.js";
import { Board } from "./board.js";
import { card, facts, failure, field, fill, html, options } from "./dom.js";
import { certainty, countsCard, desk, headline, sceneOfPosition, sceneOfScore } from "./findings.js";
import { listView } from "./lists.js";
import { rulingLink } from "./rulings.js";
import { outcomeText, playersLine, termsText, timeText, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */

const PHASES = ["placing", "playing", "marking", "finished"];
const RETRY_MS = 2000;

export function gamesView() {
  const phase = html(
    "select",
    { name: "phase" },
    options([["", "Any"], ...PHASES.map((name) => [name, titled(name)])]),
  );
  const filters = [
    field("Reference", html("input", { name: "reference" })),
    field("Player", html("input", { name: "player" })),
    field("Phase", phase),
  ];
  /** @type {Record<string, (game: Schemas["GameSummary"]) => Node | string | null>} */
  const columns = {
    Game: ({ id, outcome, phase }) =>
      html("a", { href: `#games/${encodeURIComponent(id)}` }, outcome ? outcomeText(outcome) : titled(phase)),
    Players: ({ players }) => playersLine(players),
    Reference: ({ reference }) => reference,
    "Last event": ({ updated_at }) => timeText(updated_at),
  };
  return listView("Games", "games", filters, columns);
}

/** @param {Schemas["GameEvent"]} event */
function eventText(event) {
  const who = titled(event.actor.color ?? event.actor.role);
  const stones = event.dead?.length ? event.dead.join(" ") : "no stones";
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
    finished: event.outcome && outcomeText(event.outcome),
  }[event.type];
}

/** @param {Schemas["GameState"]} state */
function standingText({ phase, outcome, position, needs_referee }) {
  if (outcome) return outcomeText(outcome);
  if (phase === "marking") return needs_referee ? "A referee is needed" : "Marking dead stones";
  return phase === "placing" ? "Black places the handicap" : `${titled(position.to_play)} to play`;
}

/**
 * Follows the game to its end. A ticket lasts a minute, so each reconnection gets a new one.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(event: Schemas["GameEvent"]) => void} hear
 * @param {(status: Node | string) => void} report
 */
async function follow(path, signal, hear, report) {
  let after = 0;
  let isOver = false;
  while (!signal.aborted && !isOver) {
    try {
      const { ticket } = await json(`${path}/tickets`, { body: {}, signal });
      const source = new EventSource(urlOf(`${path}/events`, { ticket, after }));
      source.onopen = () => report("Live");
      source.onmessage = ({ data }) => {
        const event = JSON.parse(data);
        after = event.version;
        isOver = event.type === "finished";
        hear(event);
      };
      await new Promise((resolve) => (source.onerror = signal.onabort = resolve));
      source.close();
    } catch (error) {
      if (error instanceof Refusal && error.status < 429) return report(failure(error));
    }
    report("Reconnecting…");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {string} id @param {AbortSignal} signal Ends the watching. */
export async function gameView(id, signal) {
  const path = `games/${encodeURIComponent(id)}`;
  const board = new Board();
  const top = html("div");
  const standing = html("div", { class: "stack" });
  const history = html("ol", { class: "plain history", tabindex: 0, "aria-label": "History, latest first" });
  const status = html("span", { class: "badge" }, "Connecting…");

  /** @param {Schemas["GameState"]} state */
  function show(state) {
    const { score, position, ruling, accepted, outcome } = state;
    board.show(score ? sceneOfScore(score) : sceneOfPosition(position));
    fill(
      top,
      headline(
        standingText(state),
        outcome ? certainty(outcome.certain) : status,
        playersLine(state.players),
        termsText(state),
      ),
    );
    const accepters = /** @type {const} */ (["black", "white"])
      .filter((color) => accepted[color])
      .map(titled);
    const details = facts([
      ["Reference", state.reference],
      ["Moves", String(position.move_number)],
      ["Captures", `Black ${position.captures.black}, White ${position.captures.white}`],
      ["Accepted by", accepters.join(" and ")],
      [
        "Ruling",
        ruling &&
          rulingLink(
            ruling.id,
            `Ruling ${ruling.sequence}${ruling.superseded_by ? ", replaced on appeal" : ""}`,
          ),
      ],
    ]);
    fill(standing, score && countsCard(score), card(null, details));
  }

  /** @param {Schemas["GameEvent"]} event */
  function hear(event) {
    history.prepend(
      html(
        "li",
        {},
        html("time", { datetime: event.at }, new Date(event.at).toLocaleTimeString()),
        eventText(event),
      ),
    );
    if (event.state) show(event.state);
  }

  show(await json(path, { signal }));
  follow(path, signal, hear, (words) => fill(status, words));
  return desk(top, [board.element], [standing, card("History", history)]);
}
