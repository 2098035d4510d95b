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

/** Reads an amount as people type it: "$1,250", "1 250.50", "80 EUR". */
export function parseMoney(typed: string, hint: CurrencyHint, { allowZero = false } = {}): Money {
  const text = typed.normalize("NFKC").trim();
  const [, before = "", digits = "", after = ""] = /^([^\d.,]*)([\d., ]*\d)([^\d]*)$/.exec(text) ?? [];
  if (/[-−(]/.test(before)) fail("invalid_amount", `"${typed}" is negative. Give an amount above zero.`);
  const plain = withoutGrouping(digits.trim());
  if (plain === undefined)
    fail("invalid_amount", `"${typed}" is not an amount. Write it like 12.50 or 1,250.00.`);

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

export function parseCurrency(typed: string): string {
  const meanings = MARKS[typed.trim().toUpperCase()];
  if (meanings?.length === 1 && meanings[0]) return meanings[0];
  fail("invalid_currency", `"${typed}" is not one of PayPal's currencies: ${CURRENCIES.join(", ")}.`);
}

/** Separators count only between groups of three, so "12,50" is refused and is never 1,250. */
function withoutGrouping(digits: string): string | undefined {
  const valid = /^(\d+|[1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,2}( \d{3})+)?(\.\d+)?$/.test(digits) && digits !== "";
  return valid ? digits.replace(/[, ]/g, "") : undefined;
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
