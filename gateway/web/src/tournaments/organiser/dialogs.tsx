import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useAction, useLoad } from "../../ui/hooks";
import { Failure, Pending } from "../../ui/Notice";
import { readTables } from "../reading";
import type { Table } from "../types";
import { ACTIONS, type Action, actionEffect, actionName, pastHeats } from "./actions";
import type { CommandTarget } from "./CommandForm";
import { CONTROLS } from "./controls";
import { NewLink, newLinkWords } from "./NewLink";
import { fullTableName } from "./names";
import { RenameGuest, type Renaming, renameWords } from "./RenameGuest";

const t = catalogue({ check_in: ["Check in", "Confirmar presença"] });

export function ActionDialog({
  action,
  about,
  ...target
}: CommandTarget & { action: Action; about?: string }) {
  const Control = CONTROLS[ACTIONS[action]];
  return (
    <Dialog title={actionName(action)} onClose={target.onClose}>
      {about && <b>{about}</b>}
      <p>{actionEffect(action, target.tournament)}</p>
      <Control {...target} />
    </Dialog>
  );
}

interface MenuProps {
  title: string;
  actions: (Action | false | undefined)[];
  target: CommandTarget;
  children?: ComponentChildren;
}

function Menu({ title, actions, target, children }: MenuProps) {
  const [action, choose] = useState<Action>();
  if (action) return <ActionDialog action={action} about={title} {...target} />;
  return (
    <Dialog title={title} onClose={target.onClose}>
      {children}
      {actions.map(
        (each) =>
          each && (
            <Button key={each} class="tournament-action" onClick={() => choose(each)}>
              {actionName(each)} <small class="faint">{actionEffect(each, target.tournament)}</small>
            </Button>
          ),
      )}
    </Dialog>
  );
}

export function TableDialog(target: CommandTarget & { table: Table }) {
  const { game: id, finished } = target.table;
  const { data: game, error } = useLoad(
    async () => (finished ? undefined : unwrap(api.GET("/v1/games/{id}", { params: { path: { id } } }))),
    [id],
  );
  const title = fullTableName(target.tournament, target.table);
  if (finished) return <ActionDialog action="correct_result" about={title} {...target} />;
  return (
    <Menu
      title={title}
      target={{ ...target, game }}
      actions={
        game
          ? [
              game.paused ? "resume" : "pause",
              game.clock && "add_time",
              game.to_act.length > 0 && "move_for",
              "rewind",
              pastHeats(target.tournament) && "call_reserve",
              "end_and_score",
            ]
          : []
      }
    >
      {!game && <Pending error={error} />}
    </Menu>
  );
}

export function EntrantDialog(target: CommandTarget & Renaming) {
  const { tournament, entrant, onClose } = target;
  const { run, busy, error } = useAction();
  const [renaming, setRenaming] = useState(false);
  const [relinking, setRelinking] = useState(false);
  const { id, rounds_paired, regulations, stage } = tournament;
  const { data: knockout } = useLoad(
    async () => (pastHeats(tournament) ? readTables(id, rounds_paired, { entrant: entrant.id }) : undefined),
    [id, rounds_paired, entrant.id],
  );
  const open = stage !== "finished";
  const maybeNeverSeated = !rounds_paired || regulations.late_entry || !entrant.checked_in;
  const actions: MenuProps["actions"] = [
    !entrant.withdrawn && knockout?.tables.some((table) => !table.finished) && "call_reserve",
    open && !rounds_paired && regulations.format === "groups" && "set_division",
    rounds_paired > 0 && "penalise",
    open && "substitute",
    open && !entrant.withdrawn && "remove",
    open && maybeNeverSeated && "delete",
  ];
  if (renaming) return <RenameGuest {...target} />;
  if (relinking) return <NewLink {...target} />;
  const checkIn = () =>
    run(async () => {
      const params = { path: { id: tournament.id } };
      await unwrap(api.POST("/v1/tournaments/{id}/check-in", { params, body: { entrant: entrant.id } }));
      onClose();
    });
  return (
    <Menu title={entrant.name} target={target} actions={actions}>
      {open && !entrant.checked_in && !entrant.withdrawn && !regulations.rated && (
        <Button tone="primary" disabled={busy} onClick={checkIn}>
          {t("check_in")}
        </Button>
      )}
      <Failure error={error} />
      {entrant.player && entrant.player !== tournament.organiser && (
        <>
          <Button class="tournament-action" onClick={() => setRenaming(true)}>
            {renameWords("title")} <small class="faint">{renameWords("effect")}</small>
          </Button>
          <Button class="tournament-action" onClick={() => setRelinking(true)}>
            {newLinkWords("title")} <small class="faint">{newLinkWords("effect")}</small>
          </Button>
        </>
      )}
    </Menu>
  );
}
