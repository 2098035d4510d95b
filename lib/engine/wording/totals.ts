import { type Money, proportion } from "../../shared/money";
import type { Wording } from "../mentions";
import { type Figure, minorOf, ONE } from "./figures";

// Any selection of more figures than this could make almost any amount, and only their whole sum counts.
const MOST_COMBINED = 7;
const MOST_OF_A_RECORD = 20 * ONE;

const ADDS =
  /\b(?:add|plus|more|extra|another|on top|raise|up by|increase|bump|tax|vat|tip|fee|surcharge)\b|\+/i;
const SUBTRACTS =
  /\b(?:less|minus|off|but|except|deduct|subtract|discount|keep|reduce|lower|down by|already|deposit|credit)\b| - /i;

/** What a message can build on without spelling it out. */
export type Known = {
  /** The amounts in the records of this dealing. */
  records: Money[];
  /** The message before it, for "add 50 for delivery". */
  previous?: Wording;
  /** The catalog's prices for the items that it names. */
  prices: Money[];
};

/** Whether a message works out to an amount: a total of its parts, or a share of those or of a record. */
export function worksOutTo(message: Wording, { minor, currency }: Money, known: Known): boolean {
  const { figures, shares } = message.numbers;
  const [adds, subtracts] = [ADDS.test(message.text), SUBTRACTS.test(message.text)];
  const inCurrency = (amounts: Money[]) =>
    amounts.flatMap((each) => (each.currency === currency ? each.minor : []));
  const records = inCurrency(known.records);
  const earlier = known.previous?.numbers.figures.slice(-MOST_COMBINED) ?? [];
  const bases = [...records, ...earlier.flatMap((figure) => minorOf(figure, currency) ?? [])];
  const counts = figures.filter(({ kind }) => kind !== "money").slice(0, MOST_COMBINED);

  let sums = sumsOf(figures, currency, subtracts);
  for (const price of inCurrency(known.prices)) {
    const lines = [price, ...counts.map(({ value }) => proportion(price, value, ONE))];
    sums = new Set([...sums, ...lines.flatMap((line) => [...sums].map((sum) => sum + line))]);
    if (sums.size > 2 ** (2 * MOST_COMBINED)) return false;
  }
  sums.delete(0);
  if (sums.has(minor)) return true;
  if (bases.some((base) => (adds && sums.has(minor - base)) || (subtracts && sums.has(base - minor))))
    return true;
  const few = counts.filter(({ value }) => value > ONE && value <= MOST_OF_A_RECORD);
  if (few.some(({ value }) => records.some((record) => proportion(record, value, ONE) === minor)))
    return true;

  return shares.slice(0, MOST_COMBINED).some(({ part, whole }) => {
    const parts = [part, ...(adds ? [whole + part] : []), ...(subtracts ? [whole - part] : [])];
    // Half of an odd cent may be rounded either way.
    const comesTo = (base: number, share: number) => {
      const gap = BigInt(base) * BigInt(share) - BigInt(minor) * BigInt(whole);
      return gap < whole && -gap < whole;
    };
    return [...sums, ...bases].some((base) => parts.some((share) => comesTo(base, share)));
  });
}

/** The totals of some of the figures, where a price may be multiplied by the count beside it. */
function sumsOf(figures: Figure[], currency: string, subtracts: boolean): Set<number> {
  const lineOf = (count: Figure | undefined, price: Figure | undefined) => {
    const minor = price && minorOf(price, currency);
    return count && count.kind !== "money" && minor !== undefined
      ? [proportion(minor, count.value, ONE)]
      : [];
  };
  if (figures.length > MOST_COMBINED) {
    const signed = figures.some(({ kind }) => kind === "money");
    const lines = figures.map((figure, index) => {
      const minor = signed && figure.kind !== "money" ? 0 : (minorOf(figure, currency) ?? 0);
      const count = figures[index - 1];
      return { minor, line: (minor > 0 && count?.kind === "count" && lineOf(count, figure)[0]) || minor };
    });
    return new Set([
      0,
      lines.reduce((sum, { minor }) => sum + minor, 0),
      lines.reduce((sum, { line }) => sum + line, 0),
    ]);
  }
  const plus = (sums: Set<number>, parts: number[]) =>
    parts.flatMap((part) =>
      [...sums].flatMap((sum) => [sum + part, ...(subtracts ? [Math.abs(sum - part)] : [])]),
    );
  let [beforeLast, sums] = [new Set([0]), new Set([0])];
  for (const [index, figure] of figures.entries()) {
    const last = figures[index - 1];
    const alone = [minorOf(figure, currency) ?? []].flat();
    const paired = [...lineOf(last, figure), ...lineOf(figure, last)];
    [beforeLast, sums] = [sums, new Set([...sums, ...plus(sums, alone), ...plus(beforeLast, paired)])];
  }
  return sums;
}
