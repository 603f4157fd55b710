// The list of stored games, newest first.
import * as api from "./api.js";
import { link, playersLine } from "./controls.js";
import { h } from "./dom.js";
import { filterField, filterOf, listView } from "./lists.js";
import { resultText, timeText, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */

const NEEDS_REFEREE = "needs_referee";
const KINDS = [
  ["", "All"],
  [NEEDS_REFEREE, "Those that need a referee"],
  ...["placing", "playing", "marking", "finished"].map((phase) => [phase, titled(phase)]),
];

export function gamesView() {
  const kind = filterOf("games", "kind");
  const phase = /** @type {Schemas["Phase"]} */ (kind) || undefined;
  return listView(
    "Games",
    [
      filterField("games", "reference", "Reference"),
      filterField("games", "player", "Player's whole name or id"),
      filterField("games", "kind", "Show", KINDS),
    ],
    api.games({
      reference: filterOf("games", "reference") || undefined,
      player: filterOf("games", "player") || undefined,
      ...(kind === NEEDS_REFEREE ? { needs_referee: true } : { phase }),
      order: "newest",
    }),
    {
      Game: ({ id, outcome, phase }) => link(`games/${id}`, outcome ? resultText(outcome) : titled(phase)),
      Status: ({ needs_referee }) => needs_referee && h("span", { class: "badge unsure" }, "Needs a referee"),
      Players: ({ players }) => playersLine(players),
      Reference: ({ reference }) => reference,
      "Last event": ({ updated_at }) => timeText(updated_at),
    },
  );
}
