/** An icon's paths, in a 24 by 24 view box. */
interface Glyph {
  /** Filled, by the even-odd rule. */
  body?: string;
  /** Stroked. */
  line?: string;
  /** A fixed fill colour. A tinted body is also outlined. */
  tint?: string;
}

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const HEX = "M12 1.5l9.1 5.25v10.5L12 22.5l-9.1-5.25V6.75z";
const SHIELD = "M12 2l8.5 3v6.5c0 5-3.5 8.5-8.5 10.5C7 20 3.5 16.5 3.5 11.5V5z";
const helmet = (chin: string) =>
  `M2 2c0 5 1 8 4.2 9.5${chin}C21 10 22 7 22 2c-1.5 3-3 4.5-5.5 5a5.6 5.6 0 0 0-9 0C5 6.5 3.5 5 2 2zM8 12.5h3v2.5H8zM13 12.5h3v2.5h-3z`;
const FACE = "M6 2h12a4 4 0 0 1 4 4v12a4 4 0 0 1-4 4H6a4 4 0 0 1-4-4V6a4 4 0 0 1 4-4z";

/** The pips are numbered like a telephone's keys, from 0. */
const die = (...pips: number[]): Glyph => ({
  body: FACE + pips.map((pip) => disc(7 + (pip % 3) * 5, 7 + Math.floor(pip / 3) * 5, 1.9)).join(""),
});

export const GLYPHS: Record<string, Glyph> = {
  culture: {
    body: "M4 3c5 1.5 11 1.5 16 0v9c0 6-4 10-8 10s-8-4-8-10zM6.5 10.5h4.2c-.5-3-3.7-3-4.2 0zM13.3 10.5h4.2c-.5-3-3.7-3-4.2 0zM8 14c1 5.5 7 5.5 8 0-2.5 1.2-5.5 1.2-8 0z",
  },
  science: {
    body: "M7.5 14h9l3.5 7H4z",
    line: "M8.5 3h7M10 3v6.5L4 21h16L14 9.5V3",
  },
  economy: {
    body: "M1.5 14h8a4 4 0 0 1-8 0zM14.5 14h8a4 4 0 0 1-8 0z",
    line: "M12 3v18M8 21h8M5.5 6h13M2.5 14l3-8 3 8M15.5 14l3-8 3 8",
  },
  industry: { body: "M7 6h15v3l-5 3v4l3 2v3H7v-3l3-2v-3.5C6 12.5 2.5 11 1 7.5h6z" },
  military: { line: "M4 3l15 16M20 3L5 19M14 19l5-5M5 14l5 5M4 3v3l11 11M20 3v3L9 17M19 19l2 2M5 19l-2 2" },
  growth: {
    body: "M12 12c-1-6 3-9 10-9 0 7-4 10-10 9zM11.5 16C5 17 2 13 2 7.5c6 0 10 2.5 9.5 8.5z",
    line: "M12 11v10M7 21h10",
  },

  marble: { tint: "#f4f1ea", body: "M3 8l9-4.5L21 8v9l-9 4.5L3 17z", line: "M3 8l9 4.5L21 8M12 12.5v9" },
  mercury: {
    tint: "#e2604f",
    body: disc(10, 13.5, 7.5) + disc(19.5, 5.5, 2.8),
    line: "M6 13a4 4 0 0 1 3.5-3.5",
  },
  oil: { tint: "#3a3547", body: "M12 2c3 5 7.5 9 7.5 13a7.5 7 0 0 1-15 0C4.5 11 9 7 12 2z" },
  diamond: { tint: "#8fdcf5", body: "M7 4h10l5 6-10 12L2 10z", line: "M2 10h20M10 4l-2 6 4 12 4-12-2-6" },

  campus: { body: "M12 4l11 5.5L12 15 1 9.5zM6 13.7l6 3 6-3V18c-3 3-9 3-12 0z", line: "M21.5 10v7" },
  commercial_hub: {
    body: "M8 2h8l-2 4h-4zM9.5 7.5h5C19 11 21 14 21 17c0 4-3 5-9 5s-9-1-9-5c0-3 2-6 6.5-9.5zM12 11.5l-3 4 3 4 3-4z",
  },
  encampment: { body: "M12 6l11 15h-7.5L12 13.5 8.5 21H1zM11.3 1H18l-5.3 3.5V7h-1.4z" },
  industrial_zone: { body: "M2 21V9l6 4V9l6 4h2V3h5v18zM5 16v2.5h3V16zM11 16v2.5h3V16z" },
  theater_square: { body: disc(6.5, 18, 3.5) + disc(17.5, 16, 3.5), line: "M9 18V5l11-2v13M9 9l11-2" },

  grassland: { tint: "#b5d478", body: HEX, line: "M12 16V9M9.5 16l-2-5M14.5 16l2-5" },
  hills: { tint: "#c9b56e", body: HEX, line: "M5.5 15q4-9 8 0M12.5 12q3-4 6 3" },
  forest: { tint: "#5f9f63", body: HEX, line: "M12 6l-4.5 9h9zM12 15v3" },
  desert: { tint: "#f3dfa2", body: HEX, line: "M12 7v10M8.5 10v3H12M15.5 9v3H12" },
  mountains: { tint: "#aaa6ab", body: HEX, line: "M6 16l4.5-9 3 6 1.5-2.5 3 5.5z" },
  water: { tint: "#7dbbdf", body: HEX, line: "M6 10q3-3 6 0t6 0M6 15q3-3 6 0t6 0" },
  natural_wonder: {
    body: `M1 21L9 7l5 8 2.5-3.5L23 21zM9 11l-2 3.5h4.2z${disc(18, 5.5, 3)}`,
  },
  terrain: { body: "M1 20L9 5l5 9 3-4 6 10z" },
  vacant: { line: HEX },

  trade: { line: `${disc(12, 12, 10)}M7 9.5h10L14.5 7M17 14.5H7L9.5 17` },
  army: { body: "M12 1l3 4v10h4v2.5h-5.5V21l1 2h-5l1-2v-3.5H5V15h4V5z" },
  caravan: {
    body: `M2 4q10-3 20 0l-2 10H4zM8 4.5l.7 8h1.2l-.6-8zM16 4.5l-.7 8h-1.2l.6-8z`,
    line: disc(7, 18.5, 2.8) + disc(17, 18.5, 2.8),
  },
  barbarian: { body: helmet("L6 21h3.5l1-3h3l1 3H18l-.2-9.5") },
  fort: { body: "M4 3h3.5v3h2.7V3h3.6v3h2.7V3H20v6l-2 2 1.5 11h-5v-4.5a2.5 2.5 0 0 0-5 0V22h-5L6 11 4 9z" },
  wonder: { body: "M12 2l10 6H2zM4 9.5h3V18H4zM10.5 9.5h3V18h-3zM17 9.5h3V18h-3zM2 19.5h20V22H2z" },
  city_state: {
    body: "M11.3 1h1.4v3C16 4.5 18 7 18 11H6c0-4 2-6.5 5.3-7zM3 12.5h18V22h-6.5v-4a2.5 2.5 0 0 0-5 0v4H3z",
  },
  city: { body: "M2 21V12l3.5-3L9 12V6l3.5-4L16 6v5h6v10zM11.3 8v3h2.4V8zM4.5 14v3h2v-3zM17.5 14v3h2v-3z" },
  capital: { body: "M12 1.5l3.1 6.9 7.4.8-5.5 5 1.5 7.4L12 17.9l-6.5 3.7L7 14.2l-5.5-5 7.4-.8z" },
  token: { body: disc(12, 12, 5), line: disc(12, 12, 9.5) },
  reinforcement: { body: SHIELD },
  slot: { line: "M6 3h12v18H6zM9 17h6" },
  own_card: { line: "M6 3h12v18H6zM9 8h6M9 12h6" },
  diplomacy: { line: "M3 6h18v13H3zM3 6l9 8 9-8" },
  victory: {
    body: "M6 3h12v7a6 6 0 0 1-5 6v3h4v3H7v-3h4v-3a6 6 0 0 1-5-6z",
    line: "M6 5H2.5c0 4 1 6 4 6M18 5h3.5c0 4-1 6-4 6",
  },

  barbarian_move: { body: helmet("V16.5h11.6v-5"), line: "M4 20.5h16l-2.5-2M20 20.5l-2.5 2" },
  barbarian_spawn: { body: helmet("V16.5h11.6v-5"), line: "M9 20.7h6M12 18.2v5" },
  districts: {
    body: "M12 1l4.5 2.6v5.2L12 11.4 7.5 8.8V3.6zM6.3 11l4.5 2.6v5.2l-4.5 2.6-4.5-2.6v-5.2zM17.7 11l4.5 2.6v5.2l-4.5 2.6-4.5-2.6v-5.2z",
  },
  government: { body: "M2 6l5.5 5L12 3.5l4.5 7.5L22 6l-2 11H4zM4 18.5h16V21H4z" },
  wonder_ageing: {
    body: "M7 21l5-5.5 5 5.5zM9 8h6l-3 4z",
    line: "M5 3h14M5 21h14M7 3v4l10 10v4M17 3v4L7 17v4",
  },

  die: die(0, 2, 4, 6, 8),
  die_1: die(4),
  die_2: die(2, 6),
  die_3: die(2, 4, 6),
  die_4: die(0, 2, 6, 8),
  die_5: die(0, 2, 4, 6, 8),
  die_6: die(0, 2, 3, 5, 6, 8),

  flip: { body: "M9 6v12H2z", line: "M12 3v18M15 6v12h7z" },
  turn: { line: "M20 12a8 8 0 1 1-2.5-5.8L20 9M20 4v5h-5" },
  shift: { line: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3" },
  legend: { line: "M4 6h1M9 6h11M4 12h1M9 12h11M4 18h1M9 18h11" },
};
