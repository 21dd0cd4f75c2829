import { catalogue } from "../i18n/catalogue";
import type { Tournament } from "./types";

const t = catalogue({ edit: ["Edit the regulations", "Editar o regulamento"] });

export function amendable({ stage, rounds_paired, draft }: Tournament): boolean {
  return stage !== "finished" && !rounds_paired && !draft;
}

export function AmendLink({ tournament }: { tournament: Tournament }) {
  if (!amendable(tournament)) return null;
  return (
    <a class="button" href={`/tournaments/${tournament.id}/edit`}>
      {t("edit")}
    </a>
  );
}
