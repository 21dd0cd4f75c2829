import { catalogue } from "../i18n/catalogue";

const t = catalogue({
  diagram: [
    "Money passes between the players, the bank and the treasuries. The list explains each numbered arrow.",
    "O dinheiro circula entre os jogadores, o banco e as tesourarias. A lista explica cada seta numerada.",
  ],
  bank: ["Bank", "Banco"],
  players: ["Players", "Jogadores"],
  treasury: ["Treasury", "Tesouraria"],
  shares: ["You pay the bank for privates and shares.", "Paga ao banco as privadas e as ações que compra."],
  capital: [
    "The bank gives a corporation ten times its par price when it floats, and later any revenue that it withholds.",
    "O banco dá à companhia dez vezes o preço inicial quando ela flutua, e depois a receita que ela retiver.",
  ],
  building: [
    "The treasury pays for track, stations and trains.",
    "A tesouraria paga a via, as estações e os comboios.",
  ],
  dividends: [
    "The bank pays you dividends, the income of your privates, and the price of the shares that you sell.",
    "O banco paga-lhe os dividendos, o rendimento das suas privadas e as ações que vender.",
  ],
  privates: [
    "A corporation may buy a private from a player: the one direct way from a treasury to a pocket.",
    "Uma companhia pode comprar uma privada a um jogador: é o único caminho direto da tesouraria para o bolso.",
  ],
  emergency: [
    "If it must buy a train and cannot afford one, its president pays the rest.",
    "Se ela tiver de comprar um comboio e não o puder pagar, o presidente põe o que falta.",
  ],
});

const FLOWS = [
  { id: "shares", from: [42, 196], to: [124, 66] },
  { id: "capital", from: [196, 62], to: [274, 192] },
  { id: "building", from: [318, 196], to: [236, 66] },
  { id: "dividends", from: [164, 62], to: [86, 192] },
  { id: "privates", from: [236, 212], to: [128, 212] },
  { id: "emergency", from: [124, 244], to: [232, 244] },
] as const;

const CASH_HOLDERS = [
  { id: "bank", x: 180, y: 30 },
  { id: "players", x: 60, y: 228 },
  { id: "treasury", x: 300, y: 228 },
] as const;

export function MoneyFlow() {
  return (
    <div class="panel learn-flow">
      <svg viewBox="0 0 360 262" role="img" aria-label={t("diagram")}>
        <marker
          id="learn-arrow"
          viewBox="0 0 6 6"
          refX={4}
          refY={3}
          markerWidth={5}
          markerHeight={5}
          orient="auto"
        >
          <path d="M0 0l6 3-6 3z" />
        </marker>
        {CASH_HOLDERS.map(({ id, x, y }) => (
          <g key={id} transform={`translate(${x} ${y})`}>
            <rect x={-58} y={-26} width={116} height={52} rx={10} />
            <text>{t(id)}</text>
          </g>
        ))}
        {FLOWS.map(({ id, from: [x1, y1], to: [x2, y2] }, index) => (
          <g key={id}>
            <line {...{ x1, y1, x2, y2 }} marker-end="url(#learn-arrow)" />
            <g class="learn-number" transform={`translate(${(x1 + x2) / 2} ${(y1 + y2) / 2})`}>
              <circle r={12} />
              <text>{index + 1}</text>
            </g>
          </g>
        ))}
      </svg>
      <ol class="stack">
        {FLOWS.map(({ id }) => (
          <li key={id}>{t(id)}</li>
        ))}
      </ol>
    </div>
  );
}
