// Prints the CPU milliseconds of a call on the games of standard input: time_npm.mjs PACKAGE_ENTRY
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const deadstones = createRequire(new URL("../../tools/node/", import.meta.url))("@sabaki/deadstones");
const { load } = await import(process.argv[2]);
const games = JSON.parse(readFileSync(0, "utf8"));

/** Of the whole process, so the threads that compile and collect garbage count too. */
async function milliseconds(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** The mean of a second pass, by when the hot code has been optimised. */
async function each(inputs, call) {
  const pass = async () => {
    for (const input of inputs) await call(input);
  };
  await pass();
  return (await milliseconds(pass)) / inputs.length;
}

let referee;
const first = await milliseconds(async () => (referee = await load()).score(games[0], { dead: "auto" }));
const signsOf = (game) =>
  referee.validate(game).position.board.map((row) => [...row].map((stone) => "O.X".indexOf(stone) - 1));

console.log(
  JSON.stringify({
    first,
    detected: await each(games, (game) => referee.score(game, { dead: "auto" })),
    given: await each(games, (game) => referee.score(game)),
    estimate: await each(games, (game) => referee.estimate(game, { until: 120 })),
    validate: await each(games, (game) => referee.validate(game)),
    sabaki: await each(games.slice(0, 40).map(signsOf), (signs) =>
      deadstones.guess(signs, { finished: true }),
    ),
  }),
);
