import type { ComponentChildren } from "preact";
import { catalogue } from "../../i18n/catalogue";
import { Seat } from "../../ui/Seat";
import type { CivTable } from "../table";
import { descriptionOf } from "./describe";
import { hex } from "./hexes";
import { Badge, Barbarian, ChangeMarker, City, FigurePiece, Home, Token } from "./pieces";
import { SubjectRing, TargetRing } from "./rings";
import { Ground } from "./Terrain";

const t = catalogue({
  terrains: ["Terrain", "Terreno"],
  pieces: ["Pieces", "Peças"],
  places: ["Places and resources", "Locais e recursos"],
  districts: ["Districts", "Distritos"],
  marks: ["Marks", "Marcas"],
  mature: ["Mature city", "Cidade madura"],
  reinforced: ["Reinforced control token", "Token de controlo reforçado"],
  home: ["A barbarian's home", "Origem de um bárbaro"],
  wonder: ["World wonder", "Maravilha mundial"],
  target: ["You may pick this space", "Pode escolher este espaço"],
  attack: ["You may attack here", "Pode atacar aqui"],
  about: ["The decision is about this space", "A decisão diz respeito a este espaço"],
  changed: ["Changed in the last turns", "Mudou nos últimos turnos"],
  keys: [
    "Arrow keys walk from space to space. Enter picks one, and Enter again confirms.",
    "As setas passam de espaço em espaço. Enter escolhe um, e outro Enter confirma.",
  ],
});

type Row = [drawing: ComponentChildren, words: { name: string; text?: string }];

export function Legend({ table }: { table: CivTable }) {
  const { printed, names } = table;
  // The viewer's own pieces serve as examples.
  const seat = table.mySeats[0] ?? 0;
  const term = (id: string) => descriptionOf(table, id);
  const ours = (key: Parameters<typeof t>[0]) => ({ name: t(key) });
  const resources = printed.terms.filter(({ kind }) => kind === "resource").map(({ id }) => id);
  const groups: Record<string, Row[]> = {
    [t("terrains")]: printed.terrains.map(({ id }) => [<Ground key={id} terrain={id} />, term(id)]),
    [t("pieces")]: [
      [<City key="" seat={seat} capital mature={false} />, term("capital")],
      [<City key="" seat={seat} capital={false} mature={false} />, term("city")],
      [<City key="" seat={seat} capital={false} mature />, ours("mature")],
      [<Token key="" seat={seat} reinforced={false} district="" />, term("token")],
      [<Token key="" seat={seat} reinforced district="" />, ours("reinforced")],
      ...["army", "caravan"].map(
        (kind): Row => [<FigurePiece key={kind} figure={{ seat, kind, number: 0 }} />, term(kind)],
      ),
      [<Barbarian key="" letter="A" />, term("barbarian")],
      [<Home key="" letter="A" />, ours("home")],
    ],
    [t("districts")]: printed.districts.map(({ id }) => [
      <Token key={id} seat={seat} reinforced={false} district={id} />,
      term(id),
    ]),
    [t("places")]: ["wonder", "natural_wonder", "city_state", "fort", ...resources].map((id) => [
      <Badge key={id} id={id} radius={20} />,
      id === "wonder" ? ours(id) : term(id),
    ]),
    [t("marks")]: [
      [<TargetRing key="" attack={false} />, ours("target")],
      [<TargetRing key="" attack />, ours("attack")],
      [<SubjectRing key="" />, ours("about")],
      [<ChangeMarker key="" />, ours("changed")],
    ],
  };
  return (
    <div class="stack civ-legend">
      <div class="row">
        {names.map((name, index) => (
          <Seat key={index} seat={index} name={name} />
        ))}
      </div>
      {Object.entries(groups).map(([title, rows], group) => (
        <section key={title} class="stack">
          <h3>{title}</h3>
          <ul>
            {rows.map(([drawing, { name, text }]) => (
              <li key={name}>
                <svg class="civ-drawing" viewBox="-42 -42 84 84" aria-hidden="true">
                  {group > 0 && <path d={hex()} fill="#cdd6b4" />}
                  {drawing}
                </svg>
                <p class="small">
                  <b>{name}</b> <span class="faint">{text}</span>
                </p>
              </li>
            ))}
          </ul>
        </section>
      ))}
      <p class="faint small">{t("keys")}</p>
    </div>
  );
}
