import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { useNarrow } from "../ui/hooks";
import { type Tab, Tabs } from "../ui/Tabs";
import "./TableLayout.css";

const t = catalogue({
  table: ["The table", "A mesa"],
  controls: ["Your move", "A sua jogada"],
  sideTabs: ["Around the game", "À volta do jogo"],
});

interface Props {
  /** The parts of the table, such as the map and the market. */
  tabs: Tab[];
  /** The tab where play is now. The layout switches to it whenever this changes. */
  suggested: string;
  controls: ComponentChildren;
  sideTabs: Tab[];
}

/** On a desktop the controls and the side tabs stand beside the main tabs. On a phone the controls go below. */
export function TableLayout({ tabs, suggested, controls, sideTabs }: Props) {
  const narrow = useNarrow();
  const [tab, setTab] = useState(suggested);
  const [sideTab, setSideTab] = useState("");
  useLayoutEffect(() => setTab(suggested), [suggested]);
  return (
    <div class="table-layout">
      <div class="table-main">
        <Tabs label={t("table")} tabs={tabs} pinned={narrow ? sideTabs : []} chosen={tab} onChoose={setTab} />
      </div>
      <section class="table-controls stack" aria-label={t("controls")} tabIndex={0}>
        {controls}
      </section>
      {!narrow && (
        <div class="table-side-tabs">
          <Tabs label={t("sideTabs")} tabs={sideTabs} chosen={sideTab} onChoose={setSideTab} />
        </div>
      )}
    </div>
  );
}
