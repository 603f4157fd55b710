// Compiles only if the package's types are the API's, and strict enough to catch a mistake.
import { type Game, type Score, ShinpanError, load } from "shinpan";

const referee = await load();
const game: Game = { rules: "japanese", size: 9, moves: ["E5", ["W", "C3"]] };
const score: Score = referee.score(game);
export const winner: "black" | "white" | null = score.winner;
export const legal: boolean = referee.validate(new Uint8Array(), { charset: "GB18030", until: 50 }).legal;
export const lead: number = referee.estimate(game).lead;
export const picture: string = referee.score("(;SZ[9])", { dead: ["A1"], format: "svg" });
export const certain: boolean = referee.adjudicate({ ...game, claims: { black: { dead: [] } } }).outcome
  .certain;
export const pointer = (error: unknown) =>
  error instanceof ShinpanError ? error.problem.pointer : undefined;

// @ts-expect-error: there is no such field.
referee.score({ kom: 6.5 });
// @ts-expect-error: claims are for adjudicating.
referee.score(game, { claims: {} });
// @ts-expect-error: a validation has no result.
export const result = referee.validate(game).result;
