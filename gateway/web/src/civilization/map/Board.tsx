import { useMemo, useState } from "preact/hooks";
import type { ListedMove, Schema } from "../../api/types";
import type { TableProps } from "../../game/table";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { PanZoom } from "../../ui/PanZoom";
import { catalogue } from "../../words/catalogue";
import { say } from "../../words/phrases";
import { Icon } from "../icons/Icon";
import { Contents } from "./Contents";
import { recentChanges } from "./changes";
import { DirectionKey } from "./DirectionKey";
import { describe, printedOf, summary } from "./describe";
import { at, boxAround, hex, idOf, spaceOf } from "./hexes";
import { coordinates, Inspector } from "./Inspector";
import { Legend } from "./Legend";
import { About, Light } from "./marks";
import { Pins } from "./Pins";
import { Preview } from "./Preview";
import { Spark } from "./pieces";
import { placementOf } from "./placements";
import { Spaces } from "./Spaces";
import { bare, figureId, spotsOf, type View } from "./spots";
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

interface Props extends Pick<TableProps, "names" | "mySeats" | "updates" | "past"> {
  view: View;
  components: Schema<"civilization.v1.Components">;
  targets: Map<string, ListedMove[]>;
  /** The move that waits to be confirmed. */
  chosen?: ListedMove;
  onPick(id: string): void;
}

export function Board({ view, components, names, mySeats, updates, past, targets, chosen, onPick }: Props) {
  const [looked, setLooked] = useState<string>();
  const [legend, setLegend] = useState(false);
  const printed = useMemo(() => printedOf(components), [components]);
  const spots = useMemo(() => spotsOf(view), [view]);
  const changes = useMemo(() => recentChanges(updates, view.players.length), [updates, view]);
  const about = view.decision?.about;
  const laying = Boolean(chosen && placementOf(chosen));

  // Pointing at a space draws none of this again.
  const drawing = useMemo(
    () => (
      <>
        <Terrain lands={view.lands} />
        {[...targets.keys()].map(
          (id) => !spots.has(id) && <path key={id} class="civ-vacant" d={HEX} transform={at(spaceOf(id))} />,
        )}
        {[...targets.keys()].some((id) => spots.has(id)) &&
          !laying &&
          [...spots].map(
            ([id, { land }]) =>
              !targets.has(id) &&
              id !== (about?.space && idOf(about.space)) && (
                <path key={id} class="civ-veil" d={HEX} transform={at(land.space)} />
              ),
          )}
        {[...spots].map(([id, spot]) => (
          <Contents key={id} spot={spot} printed={printed} active={about?.figure && figureId(about.figure)} />
        ))}
        {[...changes.keys()].map((id) => (
          <g key={id} class="civ-changed" transform={`${at(spaceOf(id))} translate(27 1)`}>
            {spots.has(id) && <Spark />}
          </g>
        ))}
        {!laying &&
          [...targets].map(([id, moves]) => (
            <g key={id} transform={at(spaceOf(id))}>
              <Light attack={moves.some(isAttack)} />
            </g>
          ))}
        {about?.space && (
          <g transform={at(about.space)}>
            <About />
          </g>
        )}
      </>
    ),
    [view, printed, targets, changes, laying],
  );

  const frame = useMemo(() => {
    // A capital's site brings its whole tile, which must fit too.
    const coming = [...targets.values()].flat().flatMap((listed) => outcomeOf(listed)?.lands ?? []);
    const lit = [...[...targets.keys()].map(spaceOf), ...coming.map((land) => land.space)];
    const near = about?.space && (lit.length || view.combat) ? [...lit, about.space] : lit;
    return {
      bounds: boxAround([...view.lands.map((land) => land.space), ...lit]),
      focus: near.length ? boxAround(near) : undefined,
    };
  }, [view, targets]);

  function entriesAt(id: string) {
    const coming = chosen && outcomeOf(chosen)?.lands.find((land) => idOf(land.space) === id);
    return describe(coming ? bare(coming) : spots.get(id), printed);
  }

  function labelOf(id: string): string {
    const there = summary(entriesAt(id), names);
    const moves = targets.get(id);
    if (!moves) return `${coordinates(id)}: ${there}`;
    if (laying) return `${t("cover", { at: coordinates(id) })}: ${there}`;
    return `${moves.map((listed) => say(listed.phrase, listed.label, names)).join("; ")}: ${there}`;
  }

  const inReadingOrder = [...new Set([...spots.keys(), ...targets.keys()])]
    .map(spaceOf)
    .sort((one, other) => one.r - other.r || one.q - other.q)
    .map(idOf);
  const shown = looked && inReadingOrder.includes(looked) ? looked : undefined;
  const previewed = chosen ?? (shown ? targets.get(shown)?.[0] : undefined);

  return (
    <div class="civ-board">
      <div class="civ-board-map">
        <PanZoom label={t("map")} {...frame}>
          {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in it takes the focus */}
          <g class="civ-drawing" aria-hidden="true">
            {drawing}
            {previewed && <Preview listed={previewed} printed={printed} />}
            {shown && <path class="civ-looked" d={HEX} transform={at(spaceOf(shown))} />}
            <Pins shown={(past && updates.at(-1)?.facts) || []} />
          </g>
          <Spaces
            labels={new Map(inReadingOrder.map((id) => [id, labelOf(id)]))}
            targets={targets}
            chosen={chosen && spacesOf(chosen)[0]}
            tabbed={!laying}
            onPick={onPick}
            onLook={setLooked}
          />
        </PanZoom>
      </div>
      <div class="civ-board-foot">
        <DirectionKey directions={components.directions} />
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
          <Legend components={components} printed={printed} names={names} seat={mySeats[0] ?? 0} />
        </Dialog>
      )}
    </div>
  );
}
