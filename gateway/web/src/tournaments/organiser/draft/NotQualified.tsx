import { catalogue } from "../../../i18n/catalogue";
import { Button } from "../../../ui/Button";
import { Pending } from "../../../ui/Notice";
import { usePages } from "../../paging";
import { readStandings } from "../../reading";
import { formatNumber } from "../../terms";
import type { LiveTournament } from "../../types";
import type { SeatPicking } from "./useSeatPicking";

const t = catalogue({ title: ["Not qualified, by rank", "Não apurados, por classificação"] });

/** More than semifinals can seat, so that the first page always offers somebody. */
const PAGE_SIZE = 50;

interface Props {
  live: LiveTournament;
  seated: string[];
  picking: SeatPicking;
}

/** The entrants who can be swapped into a semifinal or the final. */
export function NotQualified({ live: { tournament, changed }, seated, picking }: Props) {
  const { id } = tournament;
  const { data, error, pager } = usePages((query) => readStandings(id, query), [id], {
    size: PAGE_SIZE,
    revision: changed.standings,
    total: tournament.entrants,
  });
  const others = data?.standings.filter((line) => !line.withdrawn && !seated.includes(line.entrant));
  if (others?.length === 0 && !pager) return null;
  return (
    <section class="stack" aria-label={t("title")}>
      <h3>{t("title")}</h3>
      {!data && <Pending error={error} />}
      <div class="row">
        {others?.map((line) => (
          <Button key={line.entrant} aria-pressed={picking.isPicked(line)} onClick={() => picking.pick(line)}>
            <span class="faint">{formatNumber(line.rank)}.</span>{" "}
            <bdi class="tournament-name">{line.name}</bdi>
          </Button>
        ))}
      </div>
      {pager}
    </section>
  );
}
