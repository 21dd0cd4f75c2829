import { useState } from "preact/hooks";
import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useTable } from "../table";

const t = catalogue({ cancel: ["Play on", "Continuar a jogar"] });

interface Props {
  label: string;
  question: string;
  warning: string;
  answer: string;
  move: Schema<"game.v1.MoveInput">;
}

/** A button that asks for confirmation, for a move that may end the game and cannot be undone. */
export function ConfirmedMove({ label, question, warning, answer, move }: Props) {
  const { play, busy } = useTable();
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button tone="danger" disabled={busy} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && (
        <Dialog title={question} onClose={close}>
          <p>{warning}</p>
          <div class="row">
            <Button onClick={close}>{t("cancel")}</Button>
            <Button
              tone="danger"
              onClick={() => {
                close();
                play(move);
              }}
            >
              {answer}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
