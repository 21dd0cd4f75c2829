import type { Fact } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { Seat } from "../../ui/Seat";
import { Icon } from "../icons/Icon";
import type { Description } from "./describe";
import { ChangeMarker } from "./pieces";

const t = catalogue({
  here: ["On this space", "Neste espaço"],
  hint: [
    "Point at a space, or touch it, to see what is there.",
    "Aponte ou toque num espaço para ver o que lá está.",
  ],
});

/** Formats a space as move labels do. */
export const coordinates = (id: string) => `(${id.replace(",", ", ")})`;

interface Props {
  id?: string;
  entries: Description[];
  facts: Fact[];
  names: string[];
}

export function Inspector({ id, entries, facts, names }: Props) {
  return (
    <section key={id} class="civ-inspector small" aria-label={t("here")} tabIndex={0}>
      {id ? <span class="badge">{coordinates(id)}</span> : <p class="faint">{t("hint")}</p>}
      {entries.map(({ icon, name, text, seat }, index) => (
        <p key={index}>
          <Icon id={icon} /> <b>{name}</b> {seat !== undefined && <Seat seat={seat} name={names[seat]} />}{" "}
          <span class="faint">{text}</span>
        </p>
      ))}
      {facts.map((fact, index) => (
        <p key={index}>
          <svg class="civ-icon" viewBox="-9 -9 18 18" width="1.2em" height="1.2em" aria-hidden="true">
            <ChangeMarker />
          </svg>{" "}
          {translate(fact.phrase, fact.text, names)}
        </p>
      ))}
    </section>
  );
}
