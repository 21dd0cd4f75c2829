import { Seat } from "../../ui/Seat";
import { catalogue } from "../../words/catalogue";
import { Card, Chip } from "../cards/Card";
import type { Scene } from "../scene";

const t = catalogue({
  cityStates: ["City-states", "Cidades-estado"],
  none: ["No city-state is on the map yet.", "Ainda não há cidades-estado no mapa."],
  between: ["Between the players", "Entre os jogadores"],
  heldBy: ["Held by", "Na posse de"],
  from: ["from", "de"],
  conquered: ["Conquered by", "Conquistada por"],
  nobody: ["Nobody holds this card", "Ninguém tem esta carta"],
});

export function Giver({ scene, giver }: { scene: Scene; giver?: number }) {
  if (giver === undefined) return null;
  return (
    <>
      <span class="faint">{t("from")}</span>
      <Seat seat={giver} name={scene.names[giver]} />
    </>
  );
}

function Holders({ scene, id }: { scene: Scene; id: string }) {
  const { view, names } = scene;
  const lines = view.players.flatMap((player, seat) => [
    ...(player.city_states.includes(id) ? [{ seat, how: t("conquered"), giver: undefined }] : []),
    ...player.diplomacy
      .filter(({ card }) => card === id)
      .map(({ giver }) => ({ seat, how: t("heldBy"), giver })),
  ]);
  if (lines.length === 0) return <span class="civ-line faint">{t("nobody")}</span>;
  return (
    <>
      {lines.map(({ seat, how, giver }) => (
        <span key={`${seat} ${how} ${giver}`} class="civ-line">
          <span class="faint">{how}</span>
          <Seat seat={seat} name={names[seat]} />
          <Giver scene={scene} giver={giver} />
        </span>
      ))}
    </>
  );
}

export function Diplomacy({ scene }: { scene: Scene }) {
  const { view, printed } = scene;
  const onMap = printed.city_states.filter(({ id }) => view.lands.some((land) => land.city_state === id));
  return (
    <div class="stack padded">
      <h2>{t("cityStates")}</h2>
      {onMap.length === 0 && <p class="faint">{t("none")}</p>}
      <div class="civ-cards">
        {onMap.map(({ id, type }) => (
          <Card key={id} scene={scene} id={id} corner={<Chip scene={scene} id={type} />}>
            <Holders scene={scene} id={id} />
          </Card>
        ))}
      </div>
      <h2>{t("between")}</h2>
      <div class="civ-cards">
        {printed.diplomacy_cards.map(({ id }) => (
          <Card key={id} scene={scene} id={id}>
            <Holders scene={scene} id={id} />
          </Card>
        ))}
      </div>
    </div>
  );
}
