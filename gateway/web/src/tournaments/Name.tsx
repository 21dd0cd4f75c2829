import { session } from "../api/client";
import { term } from "./terms";

/** A name that links to the player's page. A bot has no page. */
export function Name({ name, player, title }: { name: string; player?: string; title: string }) {
  const text = <bdi class="tournament-name">{name}</bdi>;
  if (!player) return text;
  return (
    <>
      <a href={`/players/${player}?title=${title}`}>{text}</a>{" "}
      {player === session.value?.id && <span class="badge tournament-running">{term("you")}</span>}
    </>
  );
}
