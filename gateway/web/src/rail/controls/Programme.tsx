import { useState } from "preact/hooks";
import { session } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { Button } from "../../ui/Button";
import { Failure, Notice } from "../../ui/Notice";
import { Select } from "../../ui/Select";
import { useTable } from "../table";
import { useProgramme } from "./useProgramme";

const t = catalogue({
  programme: ["Programme your moves", "Programar jogadas"],
  about: [
    "The server moves for you in this stock round, and stops if something happens that you should see, such as a sale. Nobody else is told.",
    "O servidor joga por si nesta ronda de bolsa e para se acontecer algo que deva ver, como uma venda. Mais ninguém sabe.",
  ],
  seat: ["For", "Para"],
  pass: ["Keep passing", "Passar sempre"],
  buy: ["Buy {id} until it floats", "Comprar {id} até flutuar"],
  running: ["Programmed: {orders}.", "Programado: {orders}."],
  stopped: ["Your programme has stopped.", "O seu programa parou."],
  clear: ["Clear the programme", "Apagar o programa"],
});

export function Programme() {
  const { game, view, mySeats, past } = useTable();
  const seats = mySeats.filter((seat) => session.value && game.seats[seat]?.player === session.value.id);
  const [chosen, setChosen] = useState<number>();
  const seat = chosen ?? seats[0];
  if (seat === undefined || past || game.finished || !view.round.startsWith("SR")) return null;
  return <Orders key={view.round} seat={seat} seats={seats} onSeat={setChosen} />;
}

function Orders({ seat, seats, onSeat }: { seat: number; seats: number[]; onSeat(seat: number): void }) {
  const { game, view, names, updates } = useTable();
  const { programme, set, clear, busy, error } = useProgramme(game, seat);
  const began = updates.findLast(({ facts }) => facts.some(({ event }) => event?.rail?.stock_round_began));
  const current = programme?.orders && (programme.running || programme.since >= (began?.version ?? 0));
  const buying = programme?.orders?.buy_until_floated?.corporation;
  return (
    <div class="rail-programme stack">
      {current && (
        <Notice tone={programme.running ? "good" : undefined}>
          <div class="row spread">
            {programme.running
              ? t("running", { orders: buying ? t("buy", { id: buying }) : t("pass") })
              : `${t("stopped")} ${translate(programme.phrase, programme.reason, names)}`}
            <Button disabled={busy} onClick={clear}>
              {t("clear")}
            </Button>
          </div>
        </Notice>
      )}
      <details class="rail-fold">
        <summary>{t("programme")}</summary>
        <div class="stack">
          <p class="small faint">{t("about")}</p>
          {seats.length > 1 && (
            <Select
              label={t("seat")}
              value={seat}
              choices={seats.map((each) => [each, names[each] ?? ""])}
              onChange={onSeat}
            />
          )}
          <div class="row">
            <Button disabled={busy} onClick={() => set({ keep_passing: {} })}>
              {t("pass")}
            </Button>
            {view.corporations
              .filter(({ founded, floated }) => founded && !floated)
              .map(({ id }) => (
                <Button
                  key={id}
                  disabled={busy}
                  onClick={() => set({ buy_until_floated: { corporation: id } })}
                >
                  {t("buy", { id })}
                </Button>
              ))}
          </div>
        </div>
      </details>
      <Failure error={error} names={names} />
    </div>
  );
}
