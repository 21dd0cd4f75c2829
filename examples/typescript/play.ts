// Plays a short game of Civilization against the server's random bot, and prints its log as it happens.
import { EventSource } from "eventsource"; // A browser has its own.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Update = components["schemas"]["api.v1.Update"];

const baseUrl = process.env.ROUNDHOUSE_URL ?? "http://127.0.0.1:8000";
const api = createClient<paths>({ baseUrl });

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

const { ticket } = answer(await api.POST("/v1/tickets", { headers }));
const source = new EventSource(`${baseUrl}/v1/games/${id}/events?ticket=${ticket}`);
const updates = new ReadableStream<Update>({
  start(queue) {
    source.onmessage = (message) => queue.enqueue(JSON.parse(message.data));
    source.onerror = (error) => source.readyState === source.CLOSED && queue.error(error);
  },
  cancel: () => source.close(),
});

let game = answer(await api.GET("/v1/games/{id}", at));
for await (const update of updates) {
  for (const fact of update.facts) console.log(fact.text);
  if (update.version > game.version) game = answer(await api.GET("/v1/games/{id}", at));
  if (update.version < game.version) continue; // Catch up with the log before acting.
  if (game.finished) break;
  const { version, moves } = answer(await api.GET("/v1/games/{id}/moves", at));
  const move = moves[Math.floor(Math.random() * moves.length)]?.move;
  if (move) answer(await api.POST("/v1/games/{id}/moves", { ...at, body: { version, move } }));
}
for (const { place, seat = 0 } of game.standings) console.log(`Place ${place}: ${game.seats[seat].name}`);
