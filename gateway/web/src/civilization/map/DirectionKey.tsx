import { catalogue } from "../../i18n/catalogue";
import { DrawingIcon } from "../icons/Icon";
import { at, centre, hex, type Space } from "./hexes";

const t = catalogue({
  key: ["Barbarians move by the die: {ways}", "Os bárbaros movem-se segundo o dado: {ways}"],
  e: ["east", "este"],
  w: ["west", "oeste"],
  ne: ["north-east", "nordeste"],
  nw: ["north-west", "noroeste"],
  se: ["south-east", "sudeste"],
  sw: ["south-west", "sudoeste"],
});

function bearing(step: Space): string {
  const { x, y } = centre(step);
  return t(`${y < 0 ? "n" : y > 0 ? "s" : ""}${x > 0 ? "e" : "w"}`);
}

export function DirectionKey({ directions }: { directions: Space[] }) {
  const label = t("key", {
    ways: directions.map((step, index) => `${index + 1} ${bearing(step)}`).join(", "),
  });
  return (
    <svg class="civ-directions" viewBox="-106 -102 212 204" role="img" aria-label={label}>
      <title>{label}</title>
      <DrawingIcon id="barbarian" size={52} colour="currentColor" />
      {directions.map((step, index) => (
        <g key={index} transform={at(step)}>
          <path d={hex(37)} />
          <text y="15">{index + 1}</text>
        </g>
      ))}
    </svg>
  );
}
