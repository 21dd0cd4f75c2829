import { session } from "../api/client";
import { term } from "./terms";

/** A name that leads to its player's page. A bot has none. */
export function Name({ name, player, title }: { name: string; player?: string; title: string }) {
  const text = <bdi class="cup-name">{name}</bdi>;
  if (!player) return text;
  return (
    <>
      <a href={`/players/${player}?title=${title}`}>{text}</a>{" "}
      {player === session.value?.id && <span class="badge cup-running">{term("you")}</span>}
    </>
  );
}
