// What every title's table does with a listed move.
import { api, idempotencyKey, unwrap } from "../api/client";
import type { Game, ListedMove, Schema } from "../api/types";

type Move = Schema<"game.v1.MoveInput">;

/** The id of a move's first subject of this kind, or an empty string. */
export function subjectOf(listed: ListedMove, kind: string): string {
  return listed.details?.subjects.find((subject) => subject.kind === kind)?.id ?? "";
}

/** Sets a move's amount. A move has one title field, which has one kind, which holds the amount. */
export function withAmount({ move, range }: ListedMove, amount: number): Move {
  const copy = structuredClone(move);
  const [kind] = Object.values(copy.rail ?? copy.civilization ?? {});
  if (range && kind) Object.assign(kind, { [range.field]: amount });
  return copy;
}

/** Whether it is worth asking for the moves of a seat that is not to act. Only an unused private gives it any. */
export function mayMoveOutOfTurn({ status, state }: Game, seat: number): boolean {
  const view = state?.rail;
  if (status !== "active" || !view || view.auction) return false;
  return view.privates.some(({ owner, used }) => owner?.seat === seat && !used);
}

export function sendMove(id: string, version: number, move: Move) {
  const params = { path: { id }, header: idempotencyKey() };
  return unwrap(api.POST("/v1/games/{id}/moves", { params, body: { version, move } }));
}
