// A whole timed game through a client whose every path, body and reply is typed by api/openapi.yaml.
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

const MOVES = "C3 D3 C2 D2 C4 D4 C5 D5 C1 D1 B4 E3 A4 A1 B2 pass pass".split(" ");

function answerOf<T>({ data, error }: { data?: T; error?: { detail: string } }): T {
  if (!data) throw new Error(error?.detail);
  return data;
}

export async function play(baseUrl: string, key: string): Promise<string> {
  const as = (secret: string) =>
    createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${secret}` } });
  const time_control = { system: "byoyomi", main: 600, period: 30, periods: 5 } as const;
  const created = answerOf(
    await as(key).POST("/v1/games", { body: { rules: "japanese", size: 5, time_control } }),
  );
  const params = { path: { id: created.id } };

  // The rules of one game are good for the next.
  const scoring: "area" | "territory" | "capture" = created.rules.scoring;
  const again = answerOf(await as(key).POST("/v1/games", { body: { rules: created.rules, size: 5 } }));
  if (again.rules.scoring !== scoring) throw new Error("the rules changed");

  let { position, dead, outcome, clock } = created;
  for (const move of MOVES) {
    const body = { move, move_number: position.move_number + 1 };
    ({ position, dead, clock } = answerOf(
      await as(created.tokens[position.to_play]).POST("/v1/games/{id}/moves", { params, body }),
    ));
    if (!clock?.deadline || clock.white?.periods !== 5) throw new Error("the clocks are not running");
  }
  for (const token of [created.tokens.black, created.tokens.white])
    ({ outcome } = answerOf(await as(token).POST("/v1/games/{id}/accept", { params, body: { dead } })));

  // A second game is lost on time, which only the feed tells.
  const brief = answerOf(
    await as(key).POST("/v1/games", { body: { size: 5, time_control: { system: "simple", period: 0.1 } } }),
  );
  await as(brief.tokens.black).POST("/v1/games/{id}/moves", {
    params: { path: { id: brief.id } },
    body: { move: "C3", move_number: 1 },
  });
  for (let after = 0, result; result !== "B+T";) {
    const page = answerOf(await as(key).GET("/v1/events", { params: { query: { after } } }));
    if (typeof page === "string") throw new Error("a stream was not asked for");
    result = page.items.find((item) => item.game === brief.id && item.type === "ruling")?.outcome?.result;
    after = page.next;
  }

  // @ts-expect-error: the types are strict enough to demand a move's number.
  await as(key).POST("/v1/games/{id}/moves", { params, body: { move: "A1" } });

  const history = answerOf(await as(created.tokens.spectator).GET("/v1/games/{id}/events", { params }));
  if (typeof history === "string") throw new Error("a stream was not asked for");
  return `${outcome?.result} after ${history.items.length} events`;
}
