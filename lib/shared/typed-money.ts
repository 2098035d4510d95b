import { CURRENCIES, decimalsOf, type Money, scaleDecimal } from "./money";
import { fail } from "./problem";

const DOLLARS = ["USD", "AUD", "CAD", "HKD", "MXN", "NZD", "SGD", "TWD", "BRL"];

/** What each sign or word can mean. One with a single meaning sets the currency. */
const MARKS: Record<string, string[]> = {
  $: DOLLARS,
  DOLLAR: DOLLARS,
  DOLLARS,
  US$: ["USD"],
  A$: ["AUD"],
  AU$: ["AUD"],
  C$: ["CAD"],
  CA$: ["CAD"],
  HK$: ["HKD"],
  MX$: ["MXN"],
  NZ$: ["NZD"],
  S$: ["SGD"],
  NT$: ["TWD"],
  R$: ["BRL"],
  "€": ["EUR"],
  EURO: ["EUR"],
  EUROS: ["EUR"],
  "£": ["GBP"],
  POUND: ["GBP"],
  POUNDS: ["GBP"],
  "¥": ["JPY", "CNY"],
  "CN¥": ["CNY"],
  YEN: ["JPY"],
  "₪": ["ILS"],
  "₱": ["PHP"],
  "฿": ["THB"],
  ZŁ: ["PLN"],
  KČ: ["CZK"],
  KR: ["DKK", "NOK", "SEK"],
  ...Object.fromEntries(CURRENCIES.map((code) => [code, [code]])),
};

// Far above PayPal's own limits, and far enough below 2^53 that sums stay exact.
const MAX_MINOR = 1e12;

export type CurrencyHint = {
  /** The currency that the amount must be in: the `currency` argument, or that of the payment. */
  currency?: string;
  /** Used when neither the text nor `currency` says. */
  fallback: string;
};

/** What stands before the decimals: 1,250.50 or 1.250,50. */
export type DecimalMark = "." | ",";

type Reading = {
  allowZero?: boolean;
  /** For a source that is known to keep to one convention, such as a sheet's column. */
  decimalMark?: DecimalMark;
};

/** Reads an amount as people type it: "$1,250", "1 250.50", "80 EUR". */
export function parseMoney(typed: string, hint: CurrencyHint, reading: Reading = {}): Money {
  const { allowZero = false, decimalMark } = reading;
  // Normalising would make 1250 of the raised cents in "12⁵⁰".
  const text = /\p{No}/u.test(typed) ? "" : typed.normalize("NFKC").trim();
  const [, before = "", digits = "", after = ""] = /^([^\d.,]*)([\d.,'’ ]*\d)([^\d]*)$/.exec(text) ?? [];
  if (/[-−(]/.test(before)) fail("invalid_amount", `"${typed}" is negative. Give an amount above zero.`);
  if (!decimalMark && readsTwoWays(digits)) fail("invalid_amount", `"${typed}" ${askWhichWay(digits)}.`);
  const plain = plainDecimal(digits, decimalMark ?? ".");
  if (plain === undefined) {
    const examples = decimalMark === "," ? "12,50 or 1.250,00" : "12.50 or 1,250.00";
    fail("invalid_amount", `"${typed}" is not an amount. Write it like ${examples}.`);
  }

  const currency = currencyOf(typed, [before, after], hint);
  const decimals = decimalsOf(currency);
  if (Number(plain) * 10 ** decimals > MAX_MINOR)
    fail("invalid_amount", `"${typed}" is too large an amount.`);
  const minor = scaleDecimal(plain, decimals);
  if (minor === undefined) {
    const allowed = decimals === 0 ? "no decimals" : `at most ${decimals} decimals`;
    fail("invalid_amount", `"${typed}" is too precise: ${currency} takes ${allowed}.`);
  }
  if (minor === 0 && !allowZero) fail("invalid_amount", "The amount must be above zero.");
  return { minor, currency };
}

/** The currencies that a sign, word or code can mean, if it is one. */
export function currenciesMarked(mark: string): string[] | undefined {
  return MARKS[mark.trim().toUpperCase()];
}

export function parseCurrency(typed: string): string {
  const meanings = currenciesMarked(typed);
  if (meanings?.length === 1 && meanings[0]) return meanings[0];
  fail("invalid_currency", `"${typed}" is not one of PayPal's currencies: ${CURRENCIES.join(", ")}.`);
}

/** "1.250" is one and a quarter in London, and a thousand times that in Berlin. */
export function readsTwoWays(figure: string): boolean {
  return /^[1-9]\d{0,2}\.\d{3}$/.test(figure);
}

/** What to say after a figure that reads two ways: how to write each, so that it reads one way. */
export function askWhichWay(figure: string): string {
  const small = figure.endsWith("0") ? figure.slice(0, -1) : `${figure}0`;
  return `can be read two ways. Which is meant, ${figure.replace(".", "")} or ${small}? Write it so`;
}

const FIGURES: Record<DecimalMark, RegExp> = {
  ".": /^(?<whole>\d*|[1-9]\d{0,2}([,'’ ])\d{3}(?:\2\d{3})*)(?:\.(?<fraction>\d+))?$/,
  ",": /^(?<whole>\d*|[1-9]\d{0,2}([.'’ ])\d{3}(?:\2\d{3})*)(?:,(?<fraction>\d+))?$/,
};

/**
 * A figure under one convention, as "1250.5", or undefined if it breaks it. Separators count only between
 * groups of three, so with a decimal point "12,50" is no figure, and never 1,250.
 */
export function plainDecimal(figure: string, mark: DecimalMark): string | undefined {
  const { whole = "", fraction } = FIGURES[mark].exec(figure)?.groups ?? {};
  if (!whole && !fraction) return undefined;
  return whole.replace(/\D/g, "") + (fraction ? `.${fraction}` : "");
}

function currencyOf(typed: string, marks: string[], hint: CurrencyHint): string {
  let possible = CURRENCIES;
  for (const mark of marks.flatMap((side) => side.toUpperCase().split(/\s+/)).filter(Boolean)) {
    const meanings = MARKS[mark];
    if (!meanings) fail("invalid_amount", `"${typed}" is not an amount. Write it like 12.50 or 1,250.00.`);
    possible = possible.filter((code) => meanings.includes(code));
  }
  const [first] = possible;
  if (!first) fail("currency_mismatch", `"${typed}" names two currencies.`);
  if (hint.currency) {
    const wanted = parseCurrency(hint.currency);
    if (possible.includes(wanted)) return wanted;
    fail(
      "currency_mismatch",
      `"${typed}" is in ${first}, but this must be in ${wanted}. Nothing is converted.`,
    );
  }
  if (possible.includes(hint.fallback)) return hint.fallback;
  if (possible.length === 1) return first;
  fail("ambiguous_currency", `"${typed}" could be in ${possible.join(", ")}. Say which currency.`);
}
