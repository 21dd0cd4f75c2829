import { useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { BareSelect } from "../ui/Select";
import { useGroups } from "./Groups";
import { groupName } from "./labels";
import type { Scope } from "./reading";
import { term } from "./terms";
import type { LiveTournament } from "./types";

const t = catalogue({
  group: ["Group", "Grupo"],
  divisions: ["All divisions", "Todas as divisões"],
  groups: ["All groups", "Todos os grupos"],
  own: ["Your group", "O seu grupo"],
});

/**
 * A choice of division and group, with its controls. It starts at the reader's own group if `preferOwn`.
 * With `single`, one group is always chosen. In other formats the scope is empty and there are no controls.
 */
export function useGroupFilter(
  live: LiveTournament,
  { single, preferOwn }: { single?: boolean; preferOwn: boolean },
) {
  const { own_entrant, entrants, regulations } = live.tournament;
  const { data, error } = useGroups(live);
  const [picked, pick] = useState<Scope>();
  const groups = data?.groups ?? [];
  const own = groups.find((each) => each.entrants.includes(own_entrant?.id ?? ""))?.number;
  const { division, group: wanted } = picked ?? { group: preferOwn ? own : undefined };
  const offered = division ? groups.filter((each) => each.division === division) : groups;
  const group = wanted || (single ? offered[0]?.number : undefined);
  const divisions = [...new Set(groups.map((each) => each.division))];
  const shown = offered.filter((each) => !group || each.number === group);
  const groupChoices = offered.map(
    ({ number, division }) => [number, groupName({ division, group: number })] as const,
  );

  const controls = groups.length > 1 && (
    <>
      {divisions.length > 1 && (
        <BareSelect
          label={term("division")}
          value={division ?? ""}
          choices={[["", t("divisions")], ...divisions.filter(Boolean).map((name) => [name, name] as const)]}
          onChange={(name) => pick({ division: name || undefined })}
        />
      )}
      <BareSelect
        label={t("group")}
        value={group ?? 0}
        choices={single ? groupChoices : [[0, t("groups")], ...groupChoices]}
        onChange={(number) => pick({ division, group: number })}
      />
      {own && own !== group && <Button onClick={() => pick({ group: own })}>{t("own")}</Button>}
    </>
  );
  return {
    scope: { division, group } satisfies Scope,
    /** The number of entrants in the scope. */
    total: division || group ? shown.reduce((sum, each) => sum + each.size, 0) : entrants,
    controls,
    ready: regulations.format !== "groups" || !!data,
    error,
  };
}
