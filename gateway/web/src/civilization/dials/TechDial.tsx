import { catalogue } from "../../i18n/catalogue";
import { Panel } from "../../ui/Panel";
import { Seat, seatStyle } from "../../ui/Seat";
import { type CivTable, roman } from "../table";
import { polar, sector } from "./geometry";

const t = catalogue({
  title: ["Tech dial", "Dial técnico"],
  next: ["level {level} card at {space}", "carta de nível {level} no {space}"],
  marks: [
    "Each numeral offers a focus card of that level. Past its last space, the dial goes to {space}.",
    "Cada numeral dá uma carta de foco desse nível. Depois da última casa, o dial vai para {space}.",
  ],
});

export function TechDial({ table }: { table: CivTable }) {
  const { tech_dial: levels, tech_after_last } = table.printed;
  const { players } = table.view;
  const count = levels.length;
  return (
    <Panel title={t("title")}>
      <svg class="civ-dial" viewBox="-150 -150 300 300" role="img" aria-label={t("title")}>
        <circle r="126" class="civ-dial-face" />
        {levels.map((level, space) => (
          <g key={space}>
            <path d={sector(100, 126, space, count)} class="civ-dial-part" data-marked={level > 0} />
            <text {...polar(113, space / count)}>{space}</text>
            {level > 0 && (
              <text {...polar(139, space / count)} class="civ-dial-level">
                {roman(level)}
              </text>
            )}
          </g>
        ))}
        {players.map((player, seat) => {
          const { colour, shape } = seatStyle(seat);
          // Pointers at the same space get different lengths, so that every seat's shape is visible.
          const before = players.slice(0, seat).filter((other) => other.tech === player.tech).length;
          const { x, y } = polar(88 - 17 * before, player.tech / count);
          return (
            <g key={seat}>
              <line x2={x} y2={y} stroke={colour} stroke-width="2.5" />
              <path
                d={shape}
                fill={colour}
                class="civ-dial-mark"
                transform={`translate(${x} ${y}) scale(8)`}
              />
            </g>
          );
        })}
        <circle r="6" fill="currentColor" />
      </svg>
      <ul class="civ-dial-key">
        {players.map((player, seat) => {
          const space = levels.findIndex((level, at) => level > 0 && at > player.tech);
          return (
            <li key={seat} class="civ-line">
              <Seat seat={seat} name={table.names[seat]} />
              <b>{player.tech}</b>
              {space >= 0 && (
                <span class="faint">{t("next", { level: roman(levels[space] ?? 0), space })}</span>
              )}
            </li>
          );
        })}
      </ul>
      <p class="faint small">{t("marks", { space: tech_after_last })}</p>
    </Panel>
  );
}
