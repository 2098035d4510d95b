import type { EntryKind } from "../shared/stored-books";

// What each of PayPal's transaction event codes is, from its list of them:
// https://developer.paypal.com/docs/transaction-search/transaction-event-codes/

/** One kind, or the kinds of money coming in and going out. "none" never touches the balance. */
type Meaning = EntryKind | [incoming: EntryKind, outgoing: EntryKind] | "none";

const PAYMENT: Meaning = ["sale", "sent"];
// Money in under a code of reversal is the return of something that the merchant paid.
const REVERSAL: Meaning = ["sent", "chargeback"];

/** By code, else by group. The groups that mix meanings (T11, T12) have no entry of their own. */
const MEANINGS: Record<string, Meaning> = {
  T00: PAYMENT,
  T01: "fee",
  T02: "conversion",
  T03: "transfer", // From a bank
  T04: "transfer", // To a bank
  T05: "sent", // The account's debit card
  T0502: "transfer", // Cash from a machine
  T0504: "transfer", // A cash advance
  T06: "transfer", // To a card
  T07: "transfer", // From a card
  T08: "reward", // Bonuses and cash back
  T09: "reward", // Coupons and gift certificates
  T10: "sent", // Bill pay
  T1100: "other", // A reversal that does not say of what
  T1101: "transfer", // A withdrawal came back
  T1102: "sent", // A debit card purchase came back
  T1103: "reward",
  T1104: "transfer", // A deposit bounced
  T1105: "other", // A hold is released, as after every payout
  T1106: REVERSAL,
  T1107: ["sent", "refund"],
  T1108: "fee",
  T1109: "fee",
  T1110: "chargeback", // Held while a dispute is open
  T1111: "chargeback", // That hold is released
  T1112: "other",
  T1113: ["sent", "refund"], // A credit to a card that names no payment
  T1114: "sent", // A payout came back
  T1115: "sent",
  T1116: REVERSAL, // After PayPal's review of the payment
  T1117: "reward",
  T1118: REVERSAL,
  T1119: "sent",
  T1200: "other",
  T1201: "chargeback",
  T1202: "chargeback",
  T1203: "other", // A debt is written off
  T1204: "reward",
  T1205: "chargeback",
  T1207: "chargeback",
  T1208: "chargeback",
  T13: "none", // Holds on a buyer's money
  T14: "reward", // Dividends
  T15: "other", // Temporary holds on the balance
  T16: "transfer", // PayPal Credit
  T17: "transfer", // Withdrawals other than to a bank
  T18: "transfer", // PayPal Credit
  T19: "other", // Corrections
  T20: "transfer", // Between the merchant's own accounts
  T21: "other", // Reserves and reviews
  T22: "transfer", // To and from a restricted balance
  T23: "tax_withheld",
  T30: PAYMENT,
  T50: "other", // Delayed disbursement
  T97: "other", // Payables and receivables with PayPal
  T98: "none", // For display only
  T9900: "other",
};

function meaningOf(code: string): Meaning {
  return (/^T\d{4}$/.test(code) && (MEANINGS[code] ?? MEANINGS[code.slice(0, 3)])) || "unknown";
}

export function movesMoney(code: string): boolean {
  return meaningOf(code) !== "none";
}

export function kindOf(code: string, grossMinor: number): EntryKind {
  const meaning = meaningOf(code);
  if (meaning === "none") return "other";
  return typeof meaning === "string" ? meaning : meaning[grossMinor < 0 ? 1 : 0];
}

/** Whether a row that names a payout is that payout coming back. */
export function isReturn(code: string): boolean {
  return ["T1106", "T1107", "T1114", "T1115"].includes(code);
}

/** Money that is held, or released, while a dispute is decided. */
export function isDisputeHold(code: string | undefined): boolean {
  return code === "T1110" || code === "T1111";
}

/** What the month's statement calls a kind's line, and what its file calls one row. */
export const HEADINGS: Record<EntryKind, { line: string; row: string }> = {
  sale: { line: "Sales", row: "Sale" },
  refund: { line: "Refunds", row: "Refund" },
  chargeback: { line: "Chargebacks", row: "Chargeback" },
  sent: { line: "Money paid out", row: "Money paid out" },
  transfer: { line: "Transfers", row: "Transfer" },
  conversion: { line: "Currency conversions", row: "Currency conversion" },
  fee: { line: "Other fees", row: "Fee" },
  reward: { line: "Bonuses and rewards", row: "Bonus or reward" },
  tax_withheld: { line: "Tax withheld", row: "Tax withheld" },
  other: { line: "Holds and adjustments", row: "Hold or adjustment" },
  unknown: { line: "Unknown", row: "Unknown" },
};
