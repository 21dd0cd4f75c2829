import type { Fact } from "../../api/types";
import { Seat } from "../../ui/Seat";
import { catalogue } from "../../words/catalogue";
import { say } from "../../words/phrases";
import { Icon } from "../icons/Icon";
import type { Entry } from "./describe";
import { Spark } from "./pieces";

const t = catalogue({
  here: ["On this space", "Neste espaço"],
  hint: [
    "Point at a space, or touch it, to see what is there.",
    "Aponte ou toque num espaço para ver o que lá está.",
  ],
});

/** As a move's label writes a space. */
export const coordinates = (id: string) => `(${id.replace(",", ", ")})`;

interface Props {
  id?: string;
  entries: Entry[];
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
            <Spark />
          </svg>{" "}
          {say(fact.phrase, fact.text, names)}
        </p>
      ))}
    </section>
  );
}
