import "./cards.css";

/** A progress bar with its numbers. */
export function Meter({ count, needed, colour }: { count: number; needed: number; colour?: string }) {
  const share = needed > 0 ? Math.min(1, count / needed) : 1;
  return (
    <span class="civ-meter">
      <span class="civ-meter-track" aria-hidden="true">
        <span style={{ width: `${share * 100}%`, background: colour }} />
      </span>
      <b>
        {count}/{needed}
      </b>
    </span>
  );
}
