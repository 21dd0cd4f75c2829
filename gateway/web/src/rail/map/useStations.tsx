import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { markerName, tokenName } from "../terms";
import { charterOf, hexOf } from "./board";
import { Chooser } from "./Chooser";
import { CorporationToken } from "./CorporationToken";
import { HintedRevenue, type Hints } from "./hints";
import { Prompt } from "./Prompt";
import { buildKey, type MapMode, type MapTable, unique, useDraft } from "./play";
import { stopName } from "./Targets";

const t = catalogue({
  pickCity: [
    "Pick a lit city on the map to place a token.",
    "Escolha uma cidade realçada no mapa para colocar um marcador.",
  ],
  pickHome: [
    "Pick a lit city on the map for the home of {owner}.",
    "Escolha uma cidade realçada no mapa para a sede da {owner}.",
  ],
  pickAgain: [
    "Pick a lit city on the map for the lifted token ({owner}).",
    "Escolha uma cidade realçada no mapa para o marcador levantado ({owner}).",
  ],
  replace: ["In place of the {marker}", "No lugar do {marker}"],
  place: ["Place for {cost}", "Colocar por {cost}"],
  free: ["Place for free", "Colocar grátis"],
  cancel: ["Cancel", "Cancelar"],
});

/** Placing any token: a city, then which token if there is a choice, then a confirmation. */
export function useStations(table: MapTable, hints: Hints): MapMode | undefined {
  const { printed, board, view, moves, busy, play, money } = table;
  const [draft, setDraft] = useDraft<string>(table);
  const places = moves.flatMap((listed) => {
    const move = listed.move.rail?.place_token;
    if (!move) return [];
    const token = listed.details?.rail?.tokens.at(-1);
    return { ...move, listed, token, key: buildKey(listed.move), site: `${move.hex}/${move.city}` };
  });
  if (!places.length) return undefined;

  const shown = places.find((each) => each.key === draft);
  const hex = hexOf(printed, shown?.hex);
  const hint = hints.about(shown?.listed);
  const sites = places.filter((each) => each === places.find((other) => other.site === each.site));
  const display = {
    // Of two tokens in one slot the first is drawn, so this one covers a marker that it replaces.
    board: shown?.token ? { ...board, tokens: [shown.token, ...board.tokens] } : board,
    routes: hint?.run.routes,
    targets: sites.map(({ hex, city, key, site }) => ({
      hex,
      stop: city,
      chosen: site === shown?.site,
      badge: shown ? undefined : hints.badge(hex),
      onPick: () => setDraft(key),
    })),
    dimmed: !shown,
    focus: shown ? [shown.hex] : unique(sites.map((each) => each.hex)),
  };
  if (!shown || !hex) {
    const owner = places[0]?.token?.owner ?? "";
    const asked = view.lifted.length ? "pickAgain" : view.placing_home ? "pickHome" : "pickCity";
    const text = t(asked, { owner: printed.markers.includes(owner) ? markerName(owner) : owner });
    return {
      display,
      controls: (
        <Prompt {...{ table, text, hints }} onHint={({ listed }) => setDraft(buildKey(listed.move))} />
      ),
    };
  }

  const name = stopName(printed, board, hex, shown.city);
  const cost = shown.listed.details?.cost ?? 0;
  const replaced = (slot?: number) =>
    board.tokens.find((token) => token.hex === hex.id && token.city === shown.city && token.slot === slot);
  const controls = (
    <Chooser place={name} onCancel={() => setDraft()}>
      <p aria-live="polite">
        <b>{name}.</b> <HintedRevenue table={table} hint={hint} />
      </p>
      <div class="map-actions">
        {places
          .filter((each) => each.site === shown.site)
          .map(({ key, token, replace_neutral }) => (
            <Button key={key} aria-pressed={key === shown.key} onClick={() => setDraft(key)}>
              <CorporationToken charter={charterOf(printed, token?.owner)} marker={token?.owner} />
              {replace_neutral
                ? t("replace", { marker: markerName(replaced(token?.slot)?.owner ?? "").toLowerCase() })
                : tokenName(printed, token?.owner)}
            </Button>
          ))}
      </div>
      <div class="map-actions">
        <Button tone="primary" disabled={busy} onClick={() => play(shown.listed.move)}>
          {t(cost ? "place" : "free", { cost: money(cost) })}
        </Button>
        <Button onClick={() => setDraft()}>{t("cancel")}</Button>
      </div>
    </Chooser>
  );
  return { display, controls };
}
