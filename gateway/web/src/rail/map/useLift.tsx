import type { ComponentChildren } from "preact";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { ofKind } from "../table";
import { hexesOf, placeName } from "./board";
import { Chooser } from "./Chooser";
import { type MapMode, type MapTable, useDraft } from "./play";

const t = catalogue({
  title: ["Move a station with {id}", "Mudar uma estação com a {id}"],
  pick: [
    "Pick the station to lift. You then choose where it goes.",
    "Escolha a estação a levantar. Depois escolhe para onde vai.",
  ],
  lift: ["Lift the station", "Levantar a estação"],
  cancel: ["Cancel", "Cancelar"],
});

/** A private's power to move a station. It is listed through most of a turn, so it stays a button until it is wanted. */
export function useLift(table: MapTable): { opener?: ComponentChildren; mode?: MapMode } {
  const { printed, board, moves, busy, play } = table;
  const [draft, setDraft] = useDraft<{ hex?: string }>(table);
  const lifts = ofKind(moves, "lift_station");
  if (!lifts[0]) return {};
  const highlighted = lifts.map((listed) => subjectOf(listed, "hex"));
  const title = t("title", { id: subjectOf(lifts[0], "private") });
  if (!draft) {
    const opener = (
      <Button onClick={() => setDraft({ hex: highlighted.length === 1 ? highlighted[0] : undefined })}>
        {title}…
      </Button>
    );
    return { opener };
  }

  const chosen = lifts.find((listed) => subjectOf(listed, "hex") === draft.hex);
  const targets = highlighted.map((hex) => ({
    hex,
    chosen: hex === draft.hex,
    onPick: () => setDraft({ hex }),
  }));
  const controls = (
    <Chooser place={title} onCancel={() => setDraft()}>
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
