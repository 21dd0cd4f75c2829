import { session } from "../api/client";
import { loadComponents, TITLES } from "../titles";
import { useLoad } from "../ui/hooks";
import { Failure, Pending } from "../ui/Notice";
import { say } from "../words/phrases";
import { useGame } from "./useGame";

export default function GamePage({ id }: { id: string }) {
  const { now, error, updates, play, action } = useGame(id);
  const title = now?.game.title;
  const parts = useLoad(
    async () => title && Promise.all([TITLES[title]?.table(), loadComponents(title)]),
    [title],
  );
  if (!now || !parts.data || !parts.data[0]) return <Pending error={error ?? parts.error} />;
  const [{ default: Table }, components] = parts.data;
  const { game, moves } = now;
  const names = game.seats.map((seat) => seat.name);
  const mySeats = game.seats.flatMap((seat, index) =>
    seat.player && seat.player === session.value?.id ? [index] : [],
  );
  const log = updates
    .flatMap((update) => update.facts)
    .slice(-30)
    .map((fact, index) => <p key={index}>{say(fact.phrase, fact.text, names)}</p>);
  return (
    <div class="full-screen" data-version={game.version} data-status={game.status} aria-busy={action.busy}>
      <Failure error={action.error} names={names} />
      <Table
        {...{ game, components, names, mySeats, moves, updates, play }}
        past={false}
        busy={action.busy}
        companions={[{ id: "log", label: "Log", content: log }]}
      />
    </div>
  );
}
