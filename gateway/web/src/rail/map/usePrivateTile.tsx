import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { byId, ofKind } from "../table";
import { Chooser } from "./Chooser";
import type { Hints } from "./hints";
import { type MapMode, type MapTable, unique } from "./play";
import { type TileDraft, tileMode } from "./useTrack";

const t = catalogue({
  use: ["Lay a tile with {id}", "Colocar uma peça com a {id}"],
  pick: [
    "Pick a lit hex on the map for the tile of {name}.",
    "Escolha um hexágono realçado no mapa para a peça da {name}.",
  ],
  cancel: ["Cancel", "Cancelar"],
});

/** The tiles that privates may lay. Each stays a button until it is wanted. */
export function usePrivateTile(
  table: MapTable,
  hints: Hints,
): { openers: ComponentChildren[]; mode?: MapMode } {
  const { printed, view, powers } = table;
  // The choice may be made out of turn, so it outlasts other players' moves until the round or the operator changes.
  const scope = `${view.round} ${view.operating}`;
  const [chosen, choose] = useState<{ scope: string; id: string; draft?: TileDraft }>();
  const lays = ofKind(powers, "lay_private_tile");
  const openers = unique(lays.map((listed) => subjectOf(listed, "private"))).map((id) => (
    <Button key={id} onClick={() => choose({ scope, id })}>
      {t("use", { id })}…
    </Button>
  ));
  if (chosen?.scope !== scope) return { openers };

  const { id, draft } = chosen;
  const close = () => choose(undefined);
  const prompt = (
    <Chooser place={t("use", { id })} onCancel={close}>
      <p>{t("pick", { name: byId(printed.privates, id)?.name ?? id })}</p>
      <div class="map-actions">
        <Button onClick={close}>{t("cancel")}</Button>
      </div>
    </Chooser>
  );
  const own = lays.filter((listed) => subjectOf(listed, "private") === id);
  const setDraft = (next?: TileDraft) => choose(next && { scope, id, draft: next });
  return { openers, mode: tileMode(table, own, { draft, setDraft, hints, prompt }) };
}
