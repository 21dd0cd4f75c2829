import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { save } from "../../ui/save";
import { Copyable, linkTo } from "../links";
import type { Tournament } from "../types";
import { linksCsv } from "./sheet/linksCsv";

export type Admission = Schema<"api.v1.Admission">;

const t = catalogue({
  links: ["Personal links", "Ligações pessoais"],
  once: [
    "Send each guest their own link: they play with it. Download or copy them now, as they are shown only once. If one is lost, issue another under Manage.",
    "Envie a cada convidado a sua ligação: é com ela que joga. Descarregue-as ou copie-as já, pois só aparecem uma vez. Se perder alguma, crie outra em Gerir.",
  ],
  download: ["Download the links as CSV", "Descarregar as ligações em CSV"],
});

/** Guests' new links, which the server cannot show again. */
export function GuestLinks({ tournament, guests }: { tournament: Tournament; guests: readonly Admission[] }) {
  if (!guests.length) return null;
  const rows = guests.map(({ entrant, token }) => ({ ...entrant, link: linkTo(tournament, token) }));
  const download = () => save(new Blob([linksCsv(rows)], { type: "text/csv" }), `links-${tournament.id}.csv`);
  return (
    <>
      <Button tone="primary" onClick={download}>
        {t("download")}
      </Button>
      <Copyable
        label={t("links")}
        hint={t("once")}
        text={rows.map(({ name, link }) => `${name}\t${link}`).join("\n")}
        rows={8}
      />
    </>
  );
}
