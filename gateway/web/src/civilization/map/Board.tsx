import { useMemo, useState } from "preact/hooks";
import type { ListedMove } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { PanZoom } from "../../ui/PanZoom";
import { labelOf } from "../cards/PickableCard";
import { Icon } from "../icons/Icon";
import type { CivTable } from "../table";
import { Contents } from "./Contents";
import { recentChanges } from "./changes";
import { DirectionKey } from "./DirectionKey";
import { describe, summary } from "./describe";
import { at, boxAround, hex, idOf, spaceOf } from "./hexes";
import { coordinates, Inspector } from "./Inspector";
import { Legend } from "./Legend";
import { Pins } from "./Pins";
import { Preview } from "./Preview";
import { ChangeMarker } from "./pieces";
import { placementOf } from "./placements";
import { SubjectRing, TargetRing } from "./rings";
import { Spaces } from "./Spaces";
import { contentsBySpace, emptySpace, figureId } from "./spaceContents";
import { Terrain } from "./Terrain";
import { isAttack, outcomeOf, spacesOf } from "./targets";
import "./Board.css";
import "./drawing.css";

const t = catalogue({
  map: ["The map", "O mapa"],
  legend: ["Legend", "Legenda"],
  cover: ["Lay the tile over {at}", "Colocar o ladrilho sobre {at}"],
});

const HEX = hex();

interface Props {
  table: CivTable;
  targets: Map<string, ListedMove[]>;
  /** The move that waits to be confirmed. */
  chosen?: ListedMove;
  onPick(id: string): void;
}

export function Board({ table, targets, chosen, onPick }: Props) {
  const { view, printed, names, updates, past } = table;
  const [inspected, setInspected] = useState<string>();
  const [legend, setLegend] = useState(false);
  const spaces = useMemo(() => contentsBySpace(view), [view]);
  const changes = useMemo(() => recentChanges(updates, view.players.length), [updates, view]);
  const about = view.decision?.about;
  const laying = Boolean(chosen && placementOf(chosen));

  // Memoised, so that hovering over a space does not redraw the board.
  const drawing = useMemo(
    () => (
      <>
        <Terrain lands={view.lands} />
        {[...targets.keys()].map(
          (id) => !spaces.has(id) && <path key={id} class="civ-vacant" d={HEX} transform={at(spaceOf(id))} />,
        )}
        {[...targets.keys()].some((id) => spaces.has(id)) &&
          !laying &&
          [...spaces].map(
            ([id, { land }]) =>
              !targets.has(id) &&
              id !== (about?.space && idOf(about.space)) && (
                <path key={id} class="civ-dimmed" d={HEX} transform={at(land.space)} />
              ),
          )}
        {[...spaces].map(([id, contents]) => (
          <Contents
            key={id}
            contents={contents}
            table={table}
            active={about?.figure && figureId(about.figure)}
          />
        ))}
        {[...changes.keys()].map((id) => (
          <g key={id} class="civ-changed" transform={`${at(spaceOf(id))} translate(27 1)`}>
            {spaces.has(id) && <ChangeMarker />}
          </g>
        ))}
        {!laying &&
          [...targets].map(([id, moves]) => (
            <g key={id} transform={at(spaceOf(id))}>
              <TargetRing attack={moves.some(isAttack)} />
            </g>
          ))}
        {about?.space && (
          <g transform={at(about.space)}>
            <SubjectRing />
          </g>
        )}
      </>
    ),
    [view, printed, targets, changes, laying],
  );

  const frame = useMemo(() => {
    // Picking a capital's site lays its whole tile, which must fit in view too.
    const coming = [...targets.values()].flat().flatMap((listed) => outcomeOf(listed)?.lands ?? []);
    const highlighted = [...[...targets.keys()].map(spaceOf), ...coming.map((land) => land.space)];
    const near =
      about?.space && (highlighted.length || view.combat) ? [...highlighted, about.space] : highlighted;
    return {
      bounds: boxAround([...view.lands.map((land) => land.space), ...highlighted]),
      focus: near.length ? boxAround(near) : undefined,
    };
  }, [view, targets]);

  function entriesAt(id: string) {
    const coming = chosen && outcomeOf(chosen)?.lands.find((land) => idOf(land.space) === id);
    return describe(coming ? emptySpace(coming) : spaces.get(id), table);
  }

  function spaceLabel(id: string): string {
    const there = summary(entriesAt(id), names);
    const moves = targets.get(id);
    if (!moves) return `${coordinates(id)}: ${there}`;
    if (laying) return `${t("cover", { at: coordinates(id) })}: ${there}`;
    return `${moves.map((listed) => labelOf(table, listed)).join("; ")}: ${there}`;
  }

  const inReadingOrder = [...new Set([...spaces.keys(), ...targets.keys()])]
    .map(spaceOf)
    .sort((one, other) => one.r - other.r || one.q - other.q)
    .map(idOf);
  const shown = inspected && inReadingOrder.includes(inspected) ? inspected : undefined;
  const previewed = chosen ?? (shown ? targets.get(shown)?.[0] : undefined);

  return (
    <div class="civ-board">
      <div class="civ-board-map">
        <PanZoom label={t("map")} {...frame}>
          {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in it takes the focus */}
          <g class="civ-drawing" aria-hidden="true">
            {drawing}
            {previewed && <Preview listed={previewed} table={table} />}
            {shown && <path class="civ-inspected" d={HEX} transform={at(spaceOf(shown))} />}
            <Pins shown={(past && updates.at(-1)?.facts) || []} />
          </g>
          <Spaces
            labels={new Map(inReadingOrder.map((id) => [id, spaceLabel(id)]))}
            targets={targets}
            chosen={chosen && spacesOf(chosen)[0]}
            tabbed={!laying}
            onPick={onPick}
            onInspect={setInspected}
          />
        </PanZoom>
      </div>
      <div class="civ-board-foot">
        <DirectionKey directions={printed.directions} />
        <Inspector
          id={shown}
          entries={shown ? entriesAt(shown) : []}
          facts={(shown && changes.get(shown)) || []}
          names={names}
        />
        <Button tone="quiet" class="civ-legend-button small" onClick={() => setLegend(true)}>
          <Icon id="legend" size={20} />
          {t("legend")}
        </Button>
      </div>
      {legend && (
        <Dialog title={t("legend")} onClose={() => setLegend(false)}>
          <Legend table={table} />
        </Dialog>
      )}
    </div>
  );
}
