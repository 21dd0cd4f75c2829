import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";
import { catalogue } from "../../words/catalogue";
import { hexesOf, placeName } from "./board";
import { Chooser } from "./Chooser";
import { type MapTable, type Offer, useDraft } from "./play";

const t = catalogue({
  use: ["Move a station with NWR…", "Mudar uma estação com a NWR…"],
  title: ["Move a station with NWR", "Mudar uma estação com a NWR"],
  pick: [
    "Pick the station to lift. You then place it in the rebellion's area.",
    "Escolha a estação a levantar. Depois coloca-a na zona da rebelião.",
  ],
  lift: ["Lift the station", "Levantar a estação"],
  cancel: ["Cancel", "Cancelar"],
});

/** The power of the NWR private. It is listed through most of a turn, so it stays a button until it is wanted. */
export function useLift(table: MapTable): { opener?: ComponentChildren; offer?: Offer } {
  const { printed, board, moves, busy, play } = table;
  const [draft, setDraft] = useDraft<{ hex?: string }>(table);
  const lit = moves.flatMap(({ move }) => move.rail?.lift_station?.hex ?? []);
  if (!lit.length) return {};
  if (!draft) {
    const opener = (
      <Button onClick={() => setDraft({ hex: lit.length === 1 ? lit[0] : undefined })}>{t("use")}</Button>
    );
    return { opener };
  }

  const chosen = draft.hex ? moves.find(({ move }) => move.rail?.lift_station?.hex === draft.hex) : undefined;
  const targets = lit.map((hex) => ({ hex, chosen: hex === draft.hex, onPick: () => setDraft({ hex }) }));
  const controls = (
    <Chooser place={t("title")} onCancel={() => setDraft()}>
      <p>{t("pick")}</p>
      <div class="map-actions">
        {hexesOf(printed, lit).map((hex) => (
          <Button key={hex.id} aria-pressed={hex.id === draft.hex} onClick={() => setDraft({ hex: hex.id })}>
            {placeName(hex)}
          </Button>
        ))}
      </div>
      <div class="map-actions">
        <Button tone="primary" disabled={busy || !chosen} onClick={() => chosen && play(chosen.move)}>
          {t("lift")}
        </Button>
        <Button onClick={() => setDraft()}>{t("cancel")}</Button>
      </div>
    </Chooser>
  );
  return { offer: { scene: { board, targets, veiled: true, focus: lit }, controls } };
}
