import { catalogue } from "../i18n/catalogue";
import { formatList } from "../i18n/formats";
import { groupName } from "./labels";
import { useLiveLoad } from "./paging";
import { readStandings } from "./reading";
import { Trophy } from "./Trophy";
import { formatNumber } from "./terms";
import type { LiveTournament } from "./types";

const t = catalogue({
  winner: ["Winner", "Vencedor"],
  winners: ["Joint winners", "Vencedores ex aequo"],
  of_groups: ["Winners of the groups", "Vencedores dos grupos"],
  more: ["{count} more", "mais {count}"],
});

const MAX_WINNERS_NAMED = 6;

export function Winners({ tournament: { id, winners }, changed }: LiveTournament) {
  const named = winners.slice(0, MAX_WINNERS_NAMED);
  const { data: lines = [] } = useLiveLoad(
    async () => {
      const pages = await Promise.all(named.map((entrant) => readStandings(id, { entrant })));
      return pages.flatMap((page) => page.standings);
    },
    [id, named.join()],
    changed.standings,
  );
  const ofGroups = lines.some((line) => line.group !== lines[0]?.group);
  const names = lines.map((line) => (ofGroups ? `${line.name} (${groupName(line)})` : line.name));
  const unnamed = winners.length - named.length;
  if (names.length && unnamed) names.push(t("more", { count: formatNumber(unnamed) }));
  const title = t(ofGroups ? "of_groups" : winners.length > 1 ? "winners" : "winner");
  return (
    <section class="panel tournament-winners" aria-label={title}>
      <Trophy />
      <div class="tournament-grow">
        <p class="faint">{title}</p>
        <p class="tournament-champion">{formatList(names)}</p>
      </div>
    </section>
  );
}
