import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import type { Update } from "../../api/types";
import { withoutUndone } from "../../game/moments";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { useLoad } from "../../ui/hooks";
import { Pending } from "../../ui/Notice";
import { Select } from "../../ui/Select";
import { CommandForm, type CommandTarget } from "./CommandForm";

const t = catalogue({
  before: ["Go back to just before", "Voltar a antes de"],
  latest: ["The latest move comes first.", "A jogada mais recente vem primeiro."],
  none: ["Nobody has moved yet.", "Ainda ninguém jogou."],
  move: ["A move by {name}", "Uma jogada de {name}"],
});

const VERSIONS_OFFERED = 500;

export function Rewind(target: CommandTarget) {
  const { table, game } = target;
  const id = table?.game ?? "";
  const query = { after: Math.max(0, (game?.version ?? 0) - VERSIONS_OFFERED), limit: VERSIONS_OFFERED };
  const { data, error } = useLoad(
    () => unwrap(api.GET("/v1/games/{id}/events", { params: { path: { id }, query } })),
    [id],
  );
  const [picked, pick] = useState<number>();
  if (typeof data !== "object") return <Pending error={error} />;
  const moves = withoutUndone(data.events)
    .filter((update) => update.move)
    .reverse();
  const version = picked ?? moves[0]?.version;
  if (!version) return <p class="faint">{t("none")}</p>;
  function described({ facts, move }: Update) {
    const fact = facts.find((each) => each.event && each.text);
    return fact
      ? translate(fact.phrase, fact.text, table?.names)
      : t("move", { name: table?.names[move?.seat ?? 0] ?? "" });
  }
  return (
    <CommandForm target={target} command={{ rewind: { game: id, to_version: version - 1 } }}>
      <Select
        label={t("before")}
        hint={t("latest")}
        value={version}
        choices={moves.map((update, index) => [update.version, `−${index + 1} · ${described(update)}`])}
        onChange={pick}
      />
    </CommandForm>
  );
}
