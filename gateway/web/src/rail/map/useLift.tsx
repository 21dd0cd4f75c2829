import type { ComponentChildren } from "preact";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { hexesOf, placeName } from "./board";
import { Chooser } from "./Chooser";
import { type MapMode, type MapTable, useDraft } from "./play";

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
export function useLift(table: MapTable): { opener?: ComponentChildren; mode?: MapMode } {
  const { printed, board, moves, busy, play } = table;
  const [draft, setDraft] = useDraft<{ hex?: string }>(table);
  const highlighted = moves.flatMap(({ move }) => move.rail?.lift_station?.hex ?? []);
  if (!highlighted.length) return {};
  if (!draft) {
    const opener = (
      <Button onClick={() => setDraft({ hex: highlighted.length === 1 ? highlighted[0] : undefined })}>
        {t("use")}
      </Button>
    );
    return { opener };
  }

  const chosen = draft.hex ? moves.find(({ move }) => move.rail?.lift_station?.hex === draft.hex) : undefined;
  const targets = highlighted.map((hex) => ({
    hex,
    chosen: hex === draft.hex,
    onPick: () => setDraft({ hex }),
  }));
  const controls = (
    <Chooser place={t("title")} onCancel={() => setDraft()}>
      <p>{t("pick")}</p>
      <div class="map-actions">
        {hexesOf(printed, highlighted).map((hex) => (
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
  return { mode: { display: { board, targets, dimmed: true, focus: highlighted }, controls } };
}
