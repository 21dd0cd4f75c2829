import type { ComponentChildren, ComponentType } from "preact";
import type { ListedMove } from "../../api/types";
import type { MAP_KINDS } from "../map/useMapPlay";
import { Turn } from "../status/Turn";
import { type Kind, ofKind, useTable } from "../table";
import { Bidding } from "./Bidding";
import { Dividend } from "./Dividend";
import { Bankruptcy, TrainNotice } from "./Emergency";
import { EndVote } from "./EndVote";
import { Exchange } from "./Exchange";
import { Finish, MoveButtons } from "./MoveButton";
import { OfferAnswer, OpenOffer } from "./Offer";
import { PrivatePurchase } from "./PrivatePurchase";
import { Programme } from "./Programme";
import { ShareDealing } from "./ShareDealing";
import { TrainPurchase } from "./TrainPurchase";
import "./controls.css";

type Control = ComponentType<{ moves: ListedMove[] }>;

/** Every kind of move of a turn that is not made on the map, in the order shown. Kinds with one control appear together. */
const CONTROLS: Record<Exclude<Kind, (typeof MAP_KINDS)[number] | "exchange_private">, Control> = {
  vote_to_end: EndVote,
  answer_offer: OfferAnswer,
  discard_train: MoveButtons,
  declare_dividend: Dividend,
  bid: Bidding,
  buy_train: TrainPurchase,
  found: ShareDealing,
  buy_share: ShareDealing,
  sell_shares: ShareDealing,
  buy_private: PrivatePurchase,
  offer_for_private: PrivatePurchase,
  declare_bankruptcy: Bankruptcy,
  pass_turn: Finish,
  finish_buying: Finish,
};

const KINDS = Object.keys(CONTROLS) as (keyof typeof CONTROLS)[];

interface Props {
  onMap: ComponentChildren;
  /** The buttons that open privates' powers on the map. */
  openers: ComponentChildren;
  /** One of those is open, so the other moves make way. */
  usingPower: boolean;
}

export function Controls({ onMap, openers, usingPower }: Props) {
  const { view, moves } = useTable();
  const controls = [...new Set(Object.values(CONTROLS))].map((Control, index) => {
    const kinds = KINDS.filter((kind) => CONTROLS[kind] === Control);
    const own = ofKind(moves, ...kinds);
    // A vote is never a listed move. Its control shows once somebody has proposed to end.
    const wanted = kinds.includes("vote_to_end") ? view.votes_to_end.length > 0 : own.length > 0;
    return wanted && <Control key={`${index} ${view.operating}`} moves={own} />;
  });
  return (
    <>
      <Turn />
      <OpenOffer />
      <TrainNotice />
      {onMap}
      {!usingPower && (
        <>
          {controls}
          {openers}
          <Exchange />
          <Programme />
        </>
      )}
    </>
  );
}
