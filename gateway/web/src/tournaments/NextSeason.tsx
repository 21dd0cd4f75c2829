import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, idempotencyKey, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { formatList } from "../i18n/formats";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { InputField } from "../ui/Field";
import { useAction, useLoad } from "../ui/hooks";
import { Failure, Notice, Pending } from "../ui/Notice";
import { StartField } from "./new/StartField";
import { allStandings, groupBy } from "./reading";
import { formatNumber } from "./terms";
import type { Line, LiveTournament } from "./types";

const t = catalogue({
  next: ["Next season", "Época seguinte"],
  offer: [
    "Run it again, with the same regulations and entrants.",
    "Repita-o, com o mesmo regulamento e os mesmos inscritos.",
  ],
  intro: [
    "Entrants who carry over: {count}. Until it starts, you can change its regulations, entrants and divisions.",
    "Inscritos que transitam: {count}. Até ao início, pode alterar o regulamento, os inscritos e as divisões.",
  ],
  promoted: ["Going up", "Sobem"],
  relegated: ["Going down", "Descem"],
  out: ["Not entered again", "Não voltam a ser inscritos"],
  tied: [
    "{names} share a rank, and not all of them move. You can change that in the new season.",
    "{names} estão empatados, e nem todos mudam de divisão. Pode alterar isso na nova época.",
  ],
  from: ["from {division}", "de {division}"],
  more: ["{count} more", "mais {count}"],
  name: ["Name of the next season", "Nome da época seguinte"],
  name_hint: [
    "Leave it empty for this one’s name with the next number.",
    "Deixe em branco para usar o nome desta com o número seguinte.",
  ],
  create: ["Create the next season", "Criar a época seguinte"],
});

const MAX_NAMED = 50;

export function NextSeason(live: LiveTournament) {
  const [open, setOpen] = useState(false);
  return (
    <div class="row">
      <Button onClick={() => setOpen(true)}>{t("next")}</Button>
      <span class="faint">{t("offer")}</span>
      {open && (
        <Dialog title={t("next")} onClose={() => setOpen(false)}>
          <NextSeasonForm {...live} />
        </Dialog>
      )}
    </div>
  );
}

/** Entrants who share a rank, of whom only some move. */
export function partedTies(lines: Line[]): Line[][] {
  const level = groupBy(lines, ({ group, rank }) => `${group} ${rank}`);
  return [...level.values()].filter((tied) => tied.some((line) => line.movement !== tied[0].movement));
}

function NextSeasonForm({ tournament: { id }, changed }: LiveTournament) {
  const { route } = useLocation();
  const [name, setName] = useState("");
  const [starts_at, setStart] = useState("");
  const { data, ...loading } = useLoad(() => allStandings(id), [id, changed.standings]);
  const lines = data?.lines;
  const { run, busy, error } = useAction();
  const staying = lines?.filter((line) => !line.withdrawn) ?? [];

  function create(event: Event) {
    event.preventDefault();
    run(async () => {
      const params = { path: { id }, header: idempotencyKey() };
      const body = { name: name.trim(), starts_at };
      const next = await unwrap(api.POST("/v1/tournaments/{id}/next-season", { params, body }));
      route(`/tournaments/${next.id}`);
    });
  }

  return (
    <form class="stack" onSubmit={create}>
      {lines ? (
        <>
          <p>{t("intro", { count: formatNumber(staying.length) })}</p>
          {(["promoted", "relegated"] as const).map((way) => (
            <Names key={way} heading={t(way)} lines={staying.filter((line) => line.movement === way)} />
          ))}
          <Names heading={t("out")} lines={lines.filter((line) => line.withdrawn)} />
          {partedTies(staying)
            .slice(0, MAX_NAMED)
            .map((tied) => (
              <Notice key={tied[0]?.entrant}>
                {t("tied", { names: formatList(tied.map((line) => line.name)) })}
              </Notice>
            ))}
        </>
      ) : (
        <Pending error={loading.error} onRetry={loading.reload} />
      )}
      <InputField label={t("name")} hint={t("name_hint")} maxLength={100} value={name} onValue={setName} />
      <StartField onChange={setStart} />
      <Failure error={error} />
      <Button type="submit" tone="primary" disabled={busy || !lines}>
        {t("create")}
      </Button>
    </form>
  );
}

function Names({ heading, lines }: { heading: string; lines: Line[] }) {
  if (!lines.length) return null;
  return (
    <section aria-label={heading}>
      <h3>{heading}</h3>
      <ul>
        {lines.slice(0, MAX_NAMED).map(({ entrant, name, division }) => (
          <li key={entrant}>
            <bdi class="tournament-name">{name}</bdi>{" "}
            {division && <small class="faint">{t("from", { division })}</small>}
          </li>
        ))}
        {lines.length > MAX_NAMED && (
          <li class="faint">{t("more", { count: formatNumber(lines.length - MAX_NAMED) })}</li>
        )}
      </ul>
    </section>
  );
}
