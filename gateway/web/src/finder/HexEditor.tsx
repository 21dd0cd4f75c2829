import { catalogue } from "../i18n/catalogue";
import { charterOf, type Hex, layoutOf, type Printed, placeName } from "../rail/map/board";
import { Chooser } from "../rail/map/Chooser";
import { CorporationToken } from "../rail/map/CorporationToken";
import { RotateButton, TileButton } from "../rail/map/TileButton";
import { markerName } from "../rail/terms";
import { Button } from "../ui/Button";
import { likeliestRotation, nextRotation, tileOf, withTile, withTokenToggled } from "./edits";
import type { Position } from "./link";
import { tokenOwners } from "./readLink";

const t = catalogue({
  done: ["Done", "Concluir"],
  remove: ["Remove tile", "Retirar peça"],
  stations: ["Stations", "Estações"],
  city: ["City {number}", "Cidade {number}"],
});

interface Props {
  printed: Printed;
  position: Position;
  hex: Hex;
  onChange(position: Position): void;
  onDone(): void;
}

export function HexEditor({ printed, position, hex, onChange, onDone }: Props) {
  const laid = position.tiles[hex.id];
  const lay = (next?: string) => onChange(withTile(printed, position, hex, next));
  const next = laid && nextRotation(printed, hex, laid);
  const colours = printed.phases.at(-1)?.colours ?? [];
  const tiles = colours.flatMap((colour) =>
    printed.tiles.filter(
      ({ id, face }) => face.colour === colour && hex.lays.some((each) => tileOf(each) === id),
    ),
  );
  const { stops } = layoutOf(printed, hex, laid);
  return (
    <Chooser place={placeName(hex)} onCancel={onDone}>
      <h2 class="finder-place">{placeName(hex)}</h2>
      {tiles.length > 0 && (
        <div key={hex.id} class="map-tiles">
          {tiles.map(({ id }) => {
            const chosen = id === tileOf(laid);
            const shown = chosen && laid ? laid : likeliestRotation(printed, position, hex, id);
            const onClick = () => (chosen ? next && lay(next) : lay(shown));
            return <TileButton key={id} lay={shown} {...{ printed, chosen, onClick }} />;
          })}
        </div>
      )}
      {stops.map(
        ({ slots }, city) =>
          slots > 0 && (
            <fieldset key={city} class="finder-choices">
              <legend>{stops.length > 1 ? t("city", { number: city + 1 }) : t("stations")}</legend>
              {tokenOwners(printed).map((owner) => {
                const charter = charterOf(printed, owner);
                return (
                  <Button
                    key={owner}
                    title={charter?.name ?? markerName(owner)}
                    aria-pressed={position.tokens.some(
                      (token) => token.hex === hex.id && token.city === city && token.owner === owner,
                    )}
                    onClick={() => onChange(withTokenToggled(position, { hex: hex.id, city, owner }, slots))}
                  >
                    <CorporationToken charter={charter} marker={owner} size={32} />
                    <span class="visually-hidden">{charter?.id ?? markerName(owner)}</span>
                  </Button>
                );
              })}
            </fieldset>
          ),
      )}
      <div class="map-actions">
        {tiles.length > 0 && (
          <>
            <RotateButton disabled={!next} onClick={() => lay(next)} />
            <Button disabled={!laid} onClick={() => lay()}>
              {t("remove")}
            </Button>
          </>
        )}
        <Button tone="primary" onClick={onDone}>
          {t("done")}
        </Button>
      </div>
    </Chooser>
  );
}
