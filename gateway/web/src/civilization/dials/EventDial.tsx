import { catalogue } from "../../i18n/catalogue";
import { textOf } from "../../i18n/phrases";
import { Panel } from "../../ui/Panel";
import { DrawingIcon, Icon } from "../icons/Icon";
import type { CivTable } from "../table";
import { polar, sector } from "./geometry";

const t = catalogue({
  title: ["Event dial", "Dial de evento"],
  next: ["next", "a seguir"],
  after: ["After this round", "Após esta ronda"],
});

export function EventDial({ table }: { table: CivTable }) {
  const sections = table.printed.event_dial;
  const { dial_section, next_events } = table.view;
  const count = sections.length;
  const next = (dial_section + 1) % count;
  return (
    <Panel title={t("title")}>
      <svg class="civ-dial" viewBox="-150 -150 300 300" role="img" aria-label={t("title")}>
        <circle r="126" class="civ-dial-face" />
        {sections.map(({ icons }, index) => (
          <g key={index}>
            <path d={sector(58, 126, index, count)} class="civ-dial-part" data-marked={index === next} />
            {icons.map((id, place) => {
              const centre = polar(93, (index + (place - (icons.length - 1) / 2) * 0.42) / count);
              return <DrawingIcon key={id} id={id} size={30} colour="currentColor" {...centre} />;
            })}
          </g>
        ))}
        <g transform={`rotate(${(360 * next) / count})`}>
          <text
            y="-138"
            class="civ-dial-level"
            transform={Math.abs(next / count - 0.5) < 0.25 ? "rotate(180 0 -138)" : undefined}
          >
            {t("next")}
          </text>
        </g>
        <path
          d="M0-68 9 0A9 9 0 0 1-9 0z"
          fill="currentColor"
          transform={`rotate(${(360 * dial_section) / count})`}
        />
      </svg>
      <ul class="civ-dial-key">
        {[...new Set([...next_events, ...sections.flatMap(({ icons }) => icons)])].map((id) => (
          <li key={id} class="civ-dial-event">
            <Icon id={id} size={22} />
            <span>
              <b>{table.title(id)}</b>{" "}
              {next_events.includes(id) && <span class="badge accent">{t("after")}</span>}
              <br />
              <span class="faint">{textOf(table.entry(id))}</span>
            </span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
