import type { ComponentChildren } from "preact";

export interface Tab {
  id: string;
  label: string;
  /** A count of what is new. */
  badge?: number;
  content: ComponentChildren;
}

interface Props {
  label: string;
  tabs: readonly Tab[];
  /** The first tab is shown if none has this id. */
  chosen: string;
  onChoose(id: string): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs({ label, tabs, chosen, onChoose }: Props) {
  const shown = tabs.find((tab) => tab.id === chosen) ?? tabs[0];

  function step(event: KeyboardEvent & { currentTarget: HTMLElement }, from: number) {
    const by = STEPS[event.key];
    if (!by) return;
    const next = event.currentTarget.parentElement?.children[
      (from + by + tabs.length) % tabs.length
    ] as HTMLElement;
    next.focus();
    next.click();
  }

  return (
    <>
      <div class="tabs" role="tablist" aria-label={label}>
        {tabs.map((tab, index) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            aria-selected={tab === shown}
            tabIndex={tab === shown ? 0 : -1}
            onClick={() => onChoose(tab.id)}
            onKeyDown={(event) => step(event, index)}
          >
            {tab.label}
            {tab.badge ? <span class="badge">{tab.badge}</span> : null}
          </button>
        ))}
      </div>
      <div key={shown?.id} class="tab-panel" role="tabpanel" aria-label={shown?.label} tabIndex={0}>
        {shown?.content}
      </div>
    </>
  );
}
