import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useNarrow } from "../ui/hooks";
import { type Tab, Tabs } from "../ui/Tabs";
import { catalogue } from "../words/catalogue";
import "./TableLayout.css";

const t = catalogue({
  table: ["The table", "A mesa"],
  controls: ["Your move", "A sua jogada"],
  companions: ["Around the game", "À volta do jogo"],
});

interface Props {
  /** The parts of the table, such as the map and the market. */
  stages: Tab[];
  /** The stage where play is now. It is shown whenever this changes. */
  suggested: string;
  controls: ComponentChildren;
  companions: Tab[];
}

/** On a desk, the stage has the controls and the log beside it. On a phone the controls are under it. */
export function TableLayout({ stages, suggested, controls, companions }: Props) {
  const narrow = useNarrow();
  const [stage, setStage] = useState(suggested);
  const [companion, setCompanion] = useState("");
  useLayoutEffect(() => setStage(suggested), [suggested]);
  return (
    <div class="table-layout">
      <div class="table-stage">
        <Tabs
          label={t("table")}
          tabs={stages}
          pinned={narrow ? companions : []}
          chosen={stage}
          onChoose={setStage}
        />
      </div>
      <section class="table-controls stack" aria-label={t("controls")} tabIndex={0}>
        {controls}
      </section>
      {!narrow && (
        <div class="table-companions">
          <Tabs label={t("companions")} tabs={companions} chosen={companion} onChoose={setCompanion} />
        </div>
      )}
    </div>
  );
}
