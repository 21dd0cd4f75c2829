// Small components that the tabs and the controls share.
import type { ComponentChildren } from "preact";
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { translate } from "../i18n/phrases";
import { Seat } from "../ui/Seat";
import { byId, type Corporation, useTable } from "./table";
import { markerName, term, trainName } from "./terms";
import "./pieces.css";

const t = catalogue({ home: ["home", "sede"] });

/** A corporation's letters, on its colour. */
export function CorporationBadge({ id }: { id: string }) {
  const charter = byId(useTable().printed.charters, id);
  return (
    <span class="rail-badge" style={{ background: charter?.colour }} title={charter?.name}>
      {id}
    </span>
  );
}

export function Player({ seat }: { seat: number }) {
  return <Seat seat={seat} name={useTable().names[seat]} />;
}

export function Trains({ trains }: { trains: readonly string[] }) {
  if (trains.length === 0) return <span class="faint">{term("none")}</span>;
  return (
    <span class="rail-inline">
      {trains.map((train, index) => (
        <span key={index} class="rail-train" role="img" aria-label={trainName(train)}>
          {train}
        </span>
      ))}
    </span>
  );
}

/** The tokens that a corporation has yet to place, by their prices. */
export function Stations({ corporation }: { corporation: Corporation }) {
  const { money } = useTable();
  const left = corporation.stations_left.map((price) => (price ? money(price) : t("home")));
  left.push(...corporation.markers.map((marker) => markerName(marker).toLowerCase()));
  if (left.length === 0) return <span class="faint">–</span>;
  return (
    <span class="rail-inline">
      {left.map((station, index) => (
        <span key={index} class="rail-station">
          {station}
        </span>
      ))}
    </span>
  );
}

export function PrivateNames({ ids }: { ids: readonly string[] }) {
  const { printed } = useTable();
  return ids.map((id) => byId(printed.privates, id)?.name).join(", ");
}

export function PresidentMark() {
  return (
    <svg class="rail-president" viewBox="0 0 12 10" role="img" aria-label={term("president")}>
      <title>{term("president")}</title>
      <path d="M1 9.5 0 2l3.5 2.5L6 0l2.5 4.5L12 2l-1 7.5z" />
    </svg>
  );
}

export function Notes({ notes }: { notes: readonly Schema<"rail.v1.Note">[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="rail-notes small">
      {notes.map((note) => (
        <li key={note.text}>{translate(note.phrase, note.text)}</li>
      ))}
    </ul>
  );
}

/** One entry of a `dl`. */
export function Stat({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
