import type { ComponentChildren } from "preact";

export interface Tab {
  id: string;
  label: string;
  /** A count of unread items. */
  badge?: number;
  content: ComponentChildren;
}

interface Props {
  label: string;
  tabs: readonly Tab[];
  /** More tabs, which stay in sight at the end while the others scroll. */
  pinned?: readonly Tab[];
  /** The first tab is shown if none has this id. */
  chosen: string;
  onChoose(id: string): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs({ label, tabs, pinned = [], chosen, onChoose }: Props) {
  const all = [...tabs, ...pinned];
  const shown = all.find((tab) => tab.id === chosen) ?? all[0];

  function step(event: KeyboardEvent & { currentTarget: HTMLElement }, from: number) {
    const by = STEPS[event.key];
    if (!by) return;
    const buttons = event.currentTarget.closest(".tabs")?.querySelectorAll("button");
    const next = buttons?.[(from + by + all.length) % all.length];
    next?.focus();
    next?.click();
  }

  const button = (tab: Tab) => (
    <button
      key={tab.id}
      type="button"
      role="tab"
      aria-selected={tab === shown}
      tabIndex={tab === shown ? 0 : -1}
      onClick={() => onChoose(tab.id)}
      onKeyDown={(event) => step(event, all.indexOf(tab))}
    >
      {tab.label}
      {tab.badge ? <span class="badge accent">{tab.badge}</span> : null}
    </button>
  );
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label}>
        {tabs.map(button)}
        {pinned.length > 0 && <div class="tabs-pinned">{pinned.map(button)}</div>}
      </div>
      <div key={shown?.id} class="tab-panel" role="tabpanel" aria-label={shown?.label} tabIndex={0}>
        {shown?.content}
      </div>
    </>
  );
}
