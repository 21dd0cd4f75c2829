// Plays a short game of Civilization against the server's random bot.
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

const api = createClient<paths>({ baseUrl: process.env.ROUNDHOUSE_URL ?? "http://127.0.0.1:8000" });

function answer<T>({ data, error }: { data?: T; error?: { detail?: string } }): T {
  if (data === undefined) throw new Error(error?.detail ?? "The gateway gave no answer.");
  return data;
}

const guest = answer(await api.POST("/v1/players", { body: { name: "TypeScript" } }));
const headers = { Authorization: `Bearer ${guest.token}` };
const seats = [{ player: guest.id }, { bot: "random" }];
const body = { title: "civilization", seats, options: { civilization: { round_limit: 2 } } };
const { id } = answer(await api.POST("/v1/games", { headers, body }));
const at = { headers, params: { path: { id } } };

let game = answer(await api.GET("/v1/games/{id}", at));
while (!game.finished) {
  const { version, moves } = answer(await api.GET("/v1/games/{id}/moves", at));
  const move = moves[Math.floor(Math.random() * moves.length)]?.move;
  if (move) answer(await api.POST("/v1/games/{id}/moves", { ...at, body: { version, move } }));
  else await sleep(100);
  game = answer(await api.GET("/v1/games/{id}", at));
}
for (const { place, seat = 0 } of game.standings) console.log(`Place ${place}: ${game.seats[seat].name}`);
