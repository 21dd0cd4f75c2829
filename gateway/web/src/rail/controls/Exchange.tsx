import { useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { ofKind, useTable } from "../table";
import { MoveButton } from "./MoveButton";

const t = catalogue({
  exchange: ["Exchange a private for a share", "Trocar uma privada por uma ação"],
  about: ["This does not use up a turn.", "Isto não gasta a vez."],
});

/** An exchange is listed for many rounds, also out of turn, so it stays folded until it is wanted. */
export function Exchange() {
  const { powers, names, mySeats } = useTable();
  // Nothing is listed while another player's move settles, and the fold must still be open after it.
  const [open, setOpen] = useState(false);
  const moves = ofKind(powers, "exchange_private");
  if (moves.length === 0) return null;
  return (
    <details class="rail-fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("exchange")}</summary>
      <div class="stack">
        <p class="small faint">{t("about")}</p>
        {moves.map((listed) => (
          <MoveButton key={listed.label} listed={listed}>
            {mySeats.length > 1 && `(${names[listed.seat]})`}
          </MoveButton>
        ))}
      </div>
    </details>
  );
}
