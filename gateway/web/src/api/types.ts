import type { components } from "./schema";

/** A schema of /openapi.json, by name. */
export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

export type Game = Schema<"api.v1.Game">;
export type Update = Schema<"api.v1.Update">;
export type Fact = Schema<"api.v1.Fact">;
export type ListedMove = Schema<"game.v1.ListedMove">;
export type Phrase = Schema<"base.v1.Phrase">;
