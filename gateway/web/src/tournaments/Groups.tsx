import { catalogue } from "../i18n/catalogue";
import { Pending } from "../ui/Notice";
import { evenness, groupShape } from "./evenness";
import { groupName } from "./labels";
import { useLiveLoad, usePages } from "./paging";
import { allGroups, groupBy, pageOf } from "./reading";
import { formatNumber, term } from "./terms";
import type { Group, LiveTournament } from "./types";
import "./standings.css";

const t = catalogue({
  forecast: [
    "A forecast: these are the groups that a start would make now.",
    "Uma previsão: são estes os grupos que se formariam se o torneio começasse agora.",
  ],
  none: ["There are too few entrants for a group.", "Ainda não há inscritos que cheguem para um grupo."],
  one: ["1 group", "1 grupo"],
  many: ["{count} groups", "{count} grupos"],
  overview: ["All groups, by their schedule", "Todos os grupos, pelo seu calendário"],
  perfect: ["Perfectly even", "Equilíbrio perfeito"],
  own: ["Your group", "O seu grupo"],
});

const PAGE_SIZE = 12;

/** All groups. They can change only until their tables are paired. */
export function useGroups({ tournament, changed }: LiveTournament) {
  const { id, rounds_paired, regulations } = tournament;
  const grouped = regulations.format === "groups";
  return useLiveLoad(
    async () => (grouped ? allGroups(id) : { groups: [], forecast: false }),
    [id, grouped],
    rounds_paired ? "paired" : changed.anything,
  );
}

/** The groups and how even their schedules are. Before the start, the organiser's forecast. */
export function Groups(live: LiveTournament) {
  const { data, error } = useGroups(live);
  if (error || !data) return <Pending error={error} />;
  const { groups, forecast } = data;
  if (!groups.length) return <p class="faint">{t("none")}</p>;
  return (
    <section class="stack" aria-label={term("groups")}>
      {forecast && <p>{t("forecast")}</p>}
      {groups.length > PAGE_SIZE && <Overview groups={groups} />}
      <GroupList groups={groups} entrant={live.tournament.own_entrant?.id} />
    </section>
  );
}

/** Many groups have only a few different schedules, so nobody needs to page through them all. */
function Overview({ groups }: { groups: Group[] }) {
  const alike = groupBy(groups, (group) => `${groupShape(group)} ${evenness(group)}`);
  return (
    <ul class="panel tournament-groups" aria-label={t("overview")}>
      {[...alike].map(([key, same]) => (
        <Schedule
          key={key}
          name={t(same.length === 1 ? "one" : "many", { count: formatNumber(same.length) })}
          group={same[0]}
        />
      ))}
    </ul>
  );
}

function GroupList({ groups, entrant = "" }: { groups: Group[]; entrant?: string }) {
  const { data, pager } = usePages(async (page) => pageOf(groups, page), [groups.length], {
    size: PAGE_SIZE,
    revision: groups,
    total: groups.length,
  });
  return (
    <>
      <ul class="tournament-groups">
        {data?.items.map((group) => (
          <Schedule
            key={group.number}
            name={groupName({ division: group.division, group: group.number })}
            group={group}
            own={group.entrants.includes(entrant)}
          />
        ))}
      </ul>
      {pager}
    </>
  );
}

function Schedule({ name, group, own }: { name: string; group: Group; own?: boolean }) {
  return (
    <li>
      <p>
        <b class="tournament-name">{name}</b> <span class="faint">{groupShape(group)}</span>{" "}
        {group.perfect && <span class="badge tournament-running">{t("perfect")}</span>}{" "}
        {own && <span class="badge accent">{t("own")}</span>}
      </p>
      <p>{evenness(group)}</p>
    </li>
  );
}
