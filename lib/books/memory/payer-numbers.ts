import { textSharer } from "./by-day";

// Adding up thousands of customers in a Map takes several times as long as in an array of numbers.

/** A customer, or nobody, in one currency. */
export type Payer = { customer: string | null; currency: string };

/** `payers` is in the order of their numbers, and only grows. */
export function payerNumbers() {
  const payers: Payer[] = [];
  const numbers = new Map<string, number>();
  const shared = textSharer();
  function numberOf({ customer, currency }: Payer): number {
    const key = `${currency} ${customer ?? ""}`;
    const known = numbers.get(key);
    if (known !== undefined) return known;
    numbers.set(key, payers.length);
    return payers.push({ customer: customer && shared(customer), currency: shared(currency) }) - 1;
  }
  return { payers, numberOf };
}
