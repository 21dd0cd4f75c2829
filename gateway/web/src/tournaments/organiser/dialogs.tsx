import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, ask } from "../../api/client";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useAction, useLoad } from "../../ui/hooks";
import { Failure, Pending } from "../../ui/Notice";
import { catalogue } from "../../words/catalogue";
import { term } from "../terms";
import type { Entrant, Table } from "../types";
import { ACTIONS, type Action, actionEffect, actionName } from "./actions";
import { CONTROLS } from "./controls";
import { NewLink, newLinkWords } from "./NewLink";
import type { Subject } from "./Order";

const t = catalogue({ check_in: ["Check in", "Confirmar presença"] });

export function ActionDialog({ action, about, ...subject }: Subject & { action: Action; about?: string }) {
  const Control = CONTROLS[ACTIONS[action]];
  return (
    <Dialog title={actionName(action)} onClose={subject.onClose}>
      {about && <b>{about}</b>}
      <p>{actionEffect(action)}</p>
      <Control {...subject} />
    </Dialog>
  );
}

interface MenuProps {
  title: string;
  actions: (Action | false | undefined)[];
  subject: Subject;
  children?: ComponentChildren;
}

function Menu({ title, actions, subject, children }: MenuProps) {
  const [action, choose] = useState<Action>();
  if (action) return <ActionDialog action={action} about={title} {...subject} />;
  return (
    <Dialog title={title} onClose={subject.onClose}>
      {children}
      {actions.map(
        (each) =>
          each && (
            <Button key={each} class="cup-action" onClick={() => choose(each)}>
              {actionName(each)} <small class="faint">{actionEffect(each)}</small>
            </Button>
          ),
      )}
    </Dialog>
  );
}

export function TableDialog(subject: Subject & { table: Table }) {
  const { game: id, round, number, finished } = subject.table;
  const { data: game, error } = useLoad(
    async () => (finished ? undefined : ask(api.GET("/v1/games/{id}", { params: { path: { id } } }))),
    [id],
  );
  const title = term("round_table", { round, number });
  if (finished) return <ActionDialog action="correct_result" about={title} {...subject} />;
  return (
    <Menu
      title={title}
      subject={{ ...subject, game }}
      actions={
        game
          ? [
              game.paused ? "resume" : "pause",
              game.clock && "add_time",
              game.to_act.length > 0 && "move_for",
              "rewind",
              "end_and_score",
            ]
          : []
      }
    >
      {!game && <Pending error={error} />}
    </Menu>
  );
}

export function EntrantDialog(subject: Subject & { entrant: Entrant }) {
  const { tournament, entrant, onClose } = subject;
  const { run, busy, error } = useAction();
  const [relinking, setRelinking] = useState(false);
  if (relinking) return <NewLink {...subject} />;
  const checkIn = () =>
    run(async () => {
      const params = { path: { id: tournament.id } };
      await ask(api.POST("/v1/tournaments/{id}/check-in", { params, body: { entrant: entrant.id } }));
      onClose();
    });
  return (
    <Menu title={entrant.name} subject={subject} actions={["substitute", !entrant.withdrawn && "remove"]}>
      {!entrant.checked_in && !entrant.withdrawn && !tournament.regulations.rated && (
        <Button tone="primary" disabled={busy} onClick={checkIn}>
          {t("check_in")}
        </Button>
      )}
      <Failure error={error} />
      {entrant.player && entrant.player !== tournament.organiser && (
        <Button class="cup-action" onClick={() => setRelinking(true)}>
          {newLinkWords("title")} <small class="faint">{newLinkWords("effect")}</small>
        </Button>
      )}
    </Menu>
  );
}
