const HEX = "M4 24 14 7h20l10 17-10 17H14z";

const PATHS = {
  auction: "M22 8l14 14-7 7-14-14zM22 22 7 37l3 3 15-15M26 42h16",
  shares: "M6 7v34h36M12 33l9-10 7 6 12-16M32 13h8v8",
  train:
    "M5 32V12h12v8h22v12zM3 12h16M30 20v-9h6v9M39 32l6 7M7 37a4 4 0 1 0 8 0 4 4 0 1 0-8 0M19 37a4 4 0 1 0 8 0 4 4 0 1 0-8 0M30 37a4 4 0 1 0 8 0 4 4 0 1 0-8 0",
  worth: "M15 7h18v12a9 9 0 0 1-18 0zM15 11H8c0 8 3 11 8 12M33 11h7c0 8-3 11-8 12M24 28v12M15 41h18",
  track: `${HEX}M24 41c0-12 5-21 15-25`,
  river: "M4 30q5-6 10 0t10 0 10 0 10 0M4 39q5-6 10 0t10 0 10 0 10 0M4 11h40M8 22q16-16 32 0M12 11v8M36 11v8",
  rebellion: `${HEX}M19 35V13l14 5-14 6`,
  neutral: "M8 24a16 16 0 1 0 32 0 16 16 0 1 0-32 0M18 32V16l12 16V16",
  home: "M6 24 24 8l18 16M11 21v20h26V21M20 41V29h8v12",
  fish: "M5 24c8-13 22-13 30 0-8 13-22 13-30 0zM35 24l8-8v16zM14 22v1",
};

export function RailIcon({ id }: { id: keyof typeof PATHS }) {
  return (
    <svg class="learn-icon" viewBox="0 0 48 48" aria-hidden="true">
      <path d={PATHS[id]} />
    </svg>
  );
}
