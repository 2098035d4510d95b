import { scaled } from "../../shared/invoice-totals";
import { foldName } from "../../shared/names";
import type { Basket } from "../../shared/paypal-records";
import type { EntryKind } from "../../shared/stored-books";
import type { Day } from "../../shared/time";
import { paidLines } from "../lines";
import { textSharer } from "../memory/by-day";
import { type Payer, payerNumbers } from "../memory/payer-numbers";

/** An item or a payee. Those with one `key` are one. */
export type Named = { key: string; name: string; email?: string };

/** What reports add up: the part of one movement that is for one item. Figures are signed as on the balance. */
export type Posting = {
  /** The same for all parts of a movement, which stand together. */
  movement: number;
  day: Day;
  currency: string;
  customer: string | null;
  /** Its customer and currency, as a place in the `payers` of its batch. */
  payer: number;
  payee: Named | null;
  /** Null where nothing says what it was for. */
  item: Named | null;
  /** In the units of `scaled`. Null where it is not known. */
  quantity: number | null;
  /** Before tax. */
  minor: number;
  taxMinor: number;
  feeMinor: number;
  /** Whether the movement as a whole states any tax. */
  taxed: boolean;
};

export type Postings = { kind: EntryKind; offline: boolean; rows: Posting[]; payers: Payer[] };

/** The part of a movement with items that is none of them. */
export const EXTRAS: Named = { key: "(extras)", name: "(shipping and other charges)" };

export type Movement = Pick<Posting, "day" | "currency" | "customer" | "taxMinor" | "feeMinor"> & {
  grossMinor: number;
  payee?: Named;
  /** For a refund, the basket of its sale. */
  basket?: Basket;
  /** Whether the basket's quantities count here, were counted with an earlier payment, or cannot be told. */
  quantities: "here" | "earlier" | "unknown";
};

let movements = 0;

/** `post` makes a movement's postings. They share their texts. */
export function postingMaker() {
  const { payers, numberOf } = payerNumbers();
  const items = new Map<string, Named>();
  const shared = textSharer();
  const itemCalled = (name: string) => {
    const item = items.get(name) ?? { key: shared(foldName(name) || name), name };
    items.set(name, item);
    return item;
  };

  const post = (movement: Movement): Posting[] => {
    const [id, payer] = [++movements, numberOf(movement)];
    return partsOf(movement, itemCalled).map(({ item, quantity, minor, taxMinor }, n) => ({
      movement: id,
      day: shared(movement.day),
      currency: shared(movement.currency),
      customer: movement.customer && shared(movement.customer),
      payer,
      payee: movement.payee ?? null,
      item,
      quantity,
      minor,
      taxMinor,
      feeMinor: n === 0 ? movement.feeMinor : 0,
      taxed: movement.taxMinor !== 0,
    }));
  };
  return { post, payers };
}

type Part = Pick<Posting, "item" | "quantity" | "minor" | "taxMinor">;

function partsOf(
  { grossMinor, taxMinor, basket, quantities }: Movement,
  itemCalled: (name: string) => Named,
) {
  const whole: Part[] = [{ item: null, quantity: null, minor: grossMinor - taxMinor, taxMinor }];
  if (!basket) return whole;
  const signed = (minor: number) => (grossMinor < 0 ? 0 - minor : minor);
  const { lines, rest } = paidLines(basket, { minor: signed(grossMinor), taxMinor: signed(taxMinor) });
  const parts: Part[] = lines.map((line) => ({
    item: line.name ? itemCalled(line.name) : null,
    quantity: quantities === "here" ? scaled(line.quantity) : quantities === "earlier" ? 0 : null,
    minor: signed(line.minor),
    taxMinor: signed(line.taxMinor),
  }));
  if (rest.minor !== 0 || rest.taxMinor !== 0)
    parts.push({ item: EXTRAS, quantity: 0, minor: signed(rest.minor), taxMinor: signed(rest.taxMinor) });
  return parts;
}

/** What a refund returns of a payment. Nothing says which items a part is for, unless there is only one. */
export function refunded(
  basket: Basket | undefined,
  paid: { minor: number; taxMinor: number },
  refundMinor: number,
): Pick<Movement, "basket" | "quantities"> {
  if (!basket) return { quantities: "unknown" };
  const { lines, rest, inPart } = paidLines(basket, paid);
  if (refundMinor === paid.minor) return { basket, quantities: inPart ? "unknown" : "here" };
  return { basket: lines.length === 1 && rest.minor === 0 ? basket : undefined, quantities: "unknown" };
}
