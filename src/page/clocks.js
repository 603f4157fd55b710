// A stored game's clocks, as the service last read them. The page keeps no time of its own.
import { aside, card, facts } from "./controls.js";
import { COLORS, titled } from "./words.js";

/** @import { Schemas } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** @type {(seconds: number) => string} */
function durationText(seconds) {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** @type {(clock: NonNullable<Schemas["PlayerClock"]>) => string} */
function clockText({ main, period, periods, stones }) {
  if (period === undefined) return durationText(main);
  const overtime = durationText(period) + (periods ? ` × ${periods}` : stones ? ` for ${stones} stones` : "");
  return main ? `${durationText(main)}, then ${overtime}` : overtime;
}

/** @type {(game: Schemas["GameState"]) => Child} */
export function clocksCard({ clock, paused, phase }) {
  if (!clock) return null;
  const left = clock.deadline && durationText((Date.parse(clock.deadline) - Date.parse(clock.now)) / 1000);
  const limit = phase === "marking" ? "Marking ends" : "Without a move, the game is aborted";
  return card(
    "Clocks",
    facts(
      COLORS.map((color) => [
        titled(color),
        clock[color] && clockText(clock[color]) + (clock.running === color ? " (running)" : ""),
      ]),
    ),
    paused ? aside("The clocks stand still.") : left && !clock.running && aside(`${limit} in ${left}.`),
  );
}
