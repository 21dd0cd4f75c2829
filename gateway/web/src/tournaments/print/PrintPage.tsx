import { useMemo } from "preact/hooks";
import { useLocation } from "preact-iso";
import { catalogue, language } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Check } from "../../ui/Field";
import { Notice, Pending, PendingPage } from "../../ui/Notice";
import { BareSelect, numberChoices } from "../../ui/Select";
import { useTitle } from "../../ui/title";
import { useGroups } from "../Groups";
import { groupName, roundName } from "../labels";
import { useLiveLoad } from "../paging";
import { allStandings, allTables, upTo } from "../reading";
import type { LiveTournament } from "../types";
import { useTournament } from "../useTournament";
import { PARTS, type PrintChoice, printAddress, SMALL_FIELD } from "./links";
import { CrossTableSheets, NameSheet, partName, TableSheets } from "./sheets";
import "../tournaments.css";
import "./print.css";

const t = catalogue({
  back: ["Back to the tournament", "Voltar ao torneio"],
  print: ["Print", "Imprimir"],
  round: ["Round", "Ronda"],
  group: ["Group", "Grupo"],
  groups: ["All groups", "Todos os grupos"],
  draft: ["{round} (draft)", "{round} (rascunho)"],
  early: ["Nothing has been paired yet.", "Ainda não há emparelhamentos."],
  incomplete: [
    "Results came in while the standings were read, so some entrants are missing. Load the page again.",
    "Chegaram resultados durante a leitura da classificação, pelo que faltam inscritos. Recarregue a página.",
  ],
});

export default function PrintPage({ id }: { id: string }) {
  return <PrintScreen key={id} id={id} />;
}

function PrintScreen({ id }: { id: string }) {
  const { live, error } = useTournament(id);
  useTitle(live?.tournament.regulations.name);
  return live ? <Printout {...live} /> : <PendingPage error={error} />;
}

/** The last round that the reader may see, which for the organiser can be a draft. */
function lastRound({ tournament: { rounds_paired, draft }, organising }: LiveTournament): number {
  return rounds_paired + (organising && draft ? draft.rounds : 0);
}

/** What the address asks for. Groups are printed with all their rounds. */
function choiceIn(query: Record<string, string>, live: LiveTournament): PrintChoice {
  const { format } = live.tournament.regulations;
  const parts = PARTS.filter((part) => query.show?.split(",").includes(part) ?? true);
  const whole = (text?: string) => (/^[1-9]\d{0,5}$/.test(text ?? "") ? Number(text) : undefined);
  if (format === "groups") return { parts, group: whole(query.group) };
  return { parts, round: whole(query.round) ?? (format === "league" ? 1 : lastRound(live)) };
}

async function readSheets(live: LiveTournament, { parts, round, group }: PrintChoice) {
  const { id, rounds_paired } = live.tournament;
  const cross = parts.includes("cross") && rounds_paired > 0;
  // A group's cross-table has a column for each of its tables.
  const needsTables = !round || parts.some((part) => part !== "cross");
  const rounds = round ? [round] : upTo(lastRound(live));
  const [pairings, standings] = await Promise.all([
    allTables(id, needsTables ? rounds : [], { group }),
    cross ? allStandings(id, { group }) : undefined,
  ]);
  return { ...pairings, standings, time: new Date().toISOString() };
}

function Printout(live: LiveTournament) {
  const { tournament, changed } = live;
  const { id, rounds_paired, draft, entrants } = tournament;
  const { query, route } = useLocation();
  const choice = choiceIn(query, live);
  const paired = lastRound(live) > 0;
  const { data, error } = useLiveLoad(
    async () => (paired ? readSheets(live, choice) : undefined),
    [printAddress(id, choice), paired],
    // A large field is not read again at every result, since the page holds all of it.
    `${rounds_paired} ${draft?.version} ${entrants <= SMALL_FIELD && changed.anything}`,
  );
  // The tournament changes at every bulletin, and a large field takes seconds to lay out.
  const sheets = useMemo(() => {
    if (!data) return null;
    const sheet = { tournament, round: choice.round, ...data };
    return (
      <>
        {choice.parts.includes("tables") && <TableSheets {...sheet} />}
        {choice.parts.includes("names") && <NameSheet {...sheet} />}
        {data.standings && <CrossTableSheets {...sheet} lines={data.standings.lines} />}
      </>
    );
  }, [data, language.value]);
  return (
    <div class="page print-page">
      <div class="stack print-controls">
        <a class="small tournament-back" href={`/tournaments/${id}`}>
          {t("back")}
        </a>
        <h1>{tournament.regulations.name}</h1>
        <div class="row spread">
          <Choices live={live} choice={choice} onChange={(next) => route(printAddress(id, next), true)} />
          <Button tone="primary" disabled={!data || !choice.parts.length} onClick={() => print()}>
            {t("print")}
          </Button>
        </div>
      </div>
      {!paired && <Notice>{t("early")}</Notice>}
      {paired && (!data || !!error) && <Pending error={error} />}
      {data?.standings?.complete === false && <Notice tone="bad">{t("incomplete")}</Notice>}
      {sheets}
    </div>
  );
}

function Choices(props: { live: LiveTournament; choice: PrintChoice; onChange(choice: PrintChoice): void }) {
  const { live, choice, onChange } = props;
  const { tournament } = live;
  const groups = useGroups(live).data?.groups ?? [];
  const rounds = numberChoices(1, lastRound(live), (each) => {
    const round = roundName(tournament, each);
    return each > tournament.rounds_paired ? t("draft", { round }) : round;
  });
  return (
    <div class="row">
      {!!choice.round && rounds.length > 1 && (
        <BareSelect
          label={t("round")}
          value={choice.round}
          choices={rounds}
          onChange={(round) => onChange({ ...choice, round })}
        />
      )}
      {groups.length > 1 && (
        <BareSelect
          label={t("group")}
          value={choice.group ?? 0}
          choices={[
            [0, t("groups")],
            ...groups.map(
              ({ number, division }) => [number, groupName({ division, group: number })] as const,
            ),
          ]}
          onChange={(group) => onChange({ ...choice, group })}
        />
      )}
      {PARTS.filter((part) => part !== "cross" || tournament.rounds_paired > 0).map((part) => (
        <Check
          key={part}
          label={partName(part)}
          checked={choice.parts.includes(part)}
          onChange={(on) =>
            onChange({
              ...choice,
              parts: PARTS.filter((each) => (each === part ? on : choice.parts.includes(each))),
            })
          }
        />
      ))}
    </div>
  );
}
