import { useEffect, useState } from "preact/hooks";

const LOW_SECONDS = 30;
const DAY = 86_400;

export function formatClock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (count: number) => String(count).padStart(2, "0");
  if (seconds >= DAY) return `${Math.floor(seconds / DAY)} d ${hours % 24} h`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Counts down from the server's last reading of a clock. Only the server decides a timeout. */
export function Clock({ seconds, running, readAt }: { seconds: number; running: boolean; readAt: number }) {
  const [, tick] = useState(0);
  const left = Math.max(0, seconds - (running ? (Date.now() - readAt) / 1000 : 0));
  useEffect(() => {
    if (!running || !left) return;
    const timer = setTimeout(() => tick((count) => count + 1), (left % 1) * 1000 + 10);
    return () => clearTimeout(timer);
  });
  return (
    <span role="timer" class={running && left < LOW_SECONDS ? "game-clock low" : "game-clock"}>
      {formatClock(Math.ceil(left))}
    </span>
  );
}
