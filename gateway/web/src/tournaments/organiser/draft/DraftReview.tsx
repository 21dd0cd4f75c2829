import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Schema } from "../../../api/types";
import { catalogue } from "../../../i18n/catalogue";
import { Button } from "../../../ui/Button";
import { Failure, Notice, Pending } from "../../../ui/Notice";
import { Groups } from "../../Groups";
import { usePages } from "../../paging";
import { PrintLink } from "../../print/links";
import { readTables } from "../../reading";
import { term } from "../../terms";
import type { Entrant, LiveTournament } from "../../types";
import { type Action, actionName } from "../actions";
import type { CommandTarget } from "../CommandForm";
import { ActionDialog } from "../dialogs";
import { fullTableName } from "../names";
import { EntrantPicker } from "../pickers";
import { DraftTable } from "./DraftTable";
import { NotQualified } from "./NotQualified";
import { type SeatPicking, useSeatPicking } from "./useSeatPicking";
import "../organiser.css";

const t = catalogue({
  title: ["Pairings to review", "Emparelhamento por rever"],
  edited: ["Changed by you", "Alterado por si"],
  outdated: [
    "The standings have changed since these pairings were drawn. Draw again to follow them, or start with yours.",
    "A classificação mudou depois deste emparelhamento. Emparelhe de novo para a seguir, ou inicie com o seu.",
  ],
  how: [
    "Only you see these tables. Pick two players to swap them, or one and then another table.",
    "Só o organizador vê estas mesas. Escolha dois jogadores para os trocar, ou um e depois outra mesa.",
  ],
  across: [
    "Two players of different groups change groups.",
    "Dois jogadores de grupos diferentes trocam de grupo.",
  ],
  picked: [
    "Pick whom {name} swaps with, or a table to move to.",
    "Escolha com quem {name} troca, ou a mesa para onde passa.",
  ],
  cancel: ["Cancel", "Cancelar"],
  start_all: ["Start all tables", "Abrir todas as mesas"],
  round_title: ["Title for the round", "Jogo da ronda"],
  find: ["Find an entrant", "Procurar um inscrito"],
  everybody: ["Show all tables", "Mostrar todas as mesas"],
  no_table: ["{name} has no table in this draft.", "{name} não tem mesa neste emparelhamento."],
});

const TABLES_PER_ROUND = 12;

type Opened = Pick<CommandTarget, "table" | "draft"> & { action: Action; about?: string };

/** The draft's tables, which the organiser may change and then start. */
export function DraftReview({
  live,
  draft,
}: {
  live: LiveTournament;
  draft: Schema<"tournaments.v1.Draft">;
}) {
  const { tournament } = live;
  const { id, rounds_paired, regulations } = tournament;
  const [opened, open] = useState<Opened | "find">();
  const [only, showOnly] = useState<Entrant>();
  const numbers = Array.from({ length: draft.rounds }, (_, index) => rounds_paired + index + 1);
  const { data, error, pager } = usePages(
    async (page) => {
      const rounds = await Promise.all(
        numbers.map(async (number) => ({
          number,
          ...(await readTables(id, number, { ...page, entrant: only?.id })),
        })),
      );
      // The tables are at least as new as this version, so a start never accepts a draft that was not shown.
      return { rounds, version: draft.version, has_more: rounds.some((round) => round.has_more) };
    },
    [id, only?.id],
    { size: TABLES_PER_ROUND, revision: `${draft.version} ${live.changed.entrants}` },
  );
  const picking = useSeatPicking(id);
  // A draft that is drawn again has none of the changes that were reported.
  useEffect(() => {
    if (!draft.edited) picking.reset();
  }, [draft.edited]);
  const shown = data?.rounds.filter((round) => round.tables.length > 0);
  const knockout = data?.rounds.find((round) => round.final || round.semifinal);
  const close = () => open(undefined);
  const version = data?.version ?? 0;

  return (
    <section
      class="panel stack tournament-draft"
      aria-label={t("title")}
      onKeyDown={({ key }) => key === "Escape" && picking.cancel()}
    >
      <div class="row">
        <h2>{t("title")}</h2>
        {draft.edited && <span class="badge">{t("edited")}</span>}
      </div>
      <p>
        {t("how")} {regulations.format === "groups" && t("across")}
      </p>
      {draft.outdated && <Notice>{t("outdated")}</Notice>}
      <div class="row">
        <Button onClick={() => open({ action: "redraw" })}>{actionName("redraw")}</Button>
        <PrintLink id={id} round={draft.rounds === 1 ? rounds_paired + 1 : undefined} />
        {(pager || only) && <Button onClick={() => open("find")}>{t("find")}</Button>}
        {only && <Button onClick={() => showOnly(undefined)}>{t("everybody")}</Button>}
      </div>
      {regulations.format === "groups" && <Groups {...live} />}
      {!data && <Pending error={error} />}
      {only && shown?.length === 0 && <p class="faint">{t("no_table", { name: only.name })}</p>}
      {shown?.map(({ number: round, tables, final, semifinal }) => {
        const name = term(final ? "final" : semifinal ? "semifinals" : "round", { round });
        const title = tables[0]?.title;
        return (
          <section key={round} class="stack" aria-label={name}>
            <div class="row spread">
              <h3>{name}</h3>
              <Button
                onClick={() => open({ action: "set_title", about: name, draft: { version, round, title } })}
              >
                {t("round_title")}
              </Button>
            </div>
            <div class="grid tournament-cards">
              {tables.map((table) => (
                <DraftTable
                  key={table.number}
                  table={table}
                  picking={picking}
                  onTitle={() =>
                    open({ action: "set_title", about: fullTableName(tournament, table), table })
                  }
                />
              ))}
            </div>
          </section>
        );
      })}
      {pager}
      {knockout && (
        <NotQualified
          live={live}
          seated={knockout.tables.flatMap((table) => table.entrants)}
          picking={picking}
        />
      )}
      <NextStep picking={picking}>
        <Button
          tone="primary"
          disabled={version !== draft.version || picking.busy}
          onClick={() => open({ action: "start_round", draft: { version } })}
        >
          {draft.rounds > 1 ? t("start_all") : actionName("start_round")}
        </Button>
      </NextStep>
      {opened === "find" && (
        <EntrantPicker
          tournament={tournament}
          onClose={close}
          onPick={(entrant) => {
            showOnly(entrant);
            close();
          }}
        />
      )}
      {opened && opened !== "find" && <ActionDialog {...opened} tournament={tournament} onClose={close} />}
    </section>
  );
}

/** A bar that stays on screen. It finishes a swap, or else offers its children. */
function NextStep({ picking, children }: { picking: SeatPicking; children: ComponentChildren }) {
  const { picked, done, error, cancel } = picking;
  return (
    <div class="stack tournament-draft-bar">
      <Failure error={error} />
      <div class="row">
        <p class="tournament-grow" role="status">
          {picked ? t("picked", { name: picked.name }) : done}
        </p>
        {picked ? <Button onClick={cancel}>{t("cancel")}</Button> : children}
      </div>
    </div>
  );
}
