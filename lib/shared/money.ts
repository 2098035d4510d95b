/** Money as we count it: an integer of minor units beside its currency. */
export type Money = { minor: number; currency: string };

/** Money as it crosses the wire: "1250.00" USD, "8000" JPY. */
export type Amount = { value: string; currency: string };

/** The currencies that PayPal takes. */
export const CURRENCIES =
  "AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF ILS JPY MXN MYR NOK NZD PHP PLN SEK SGD THB TWD USD".split(
    " ",
  );

// PayPal takes no decimals in HUF and TWD, whatever ISO 4217 says.
const WHOLE_UNITS = new Set(["JPY", "HUF", "TWD"]);

export function decimalsOf(currency: string): number {
  return WHOLE_UNITS.has(currency) ? 0 : 2;
}

/** A plain decimal as an integer with `scale` decimals, or undefined if digits would be lost. */
export function scaleDecimal(text: string, scale: number): number | undefined {
  const match = /^([+-]?)(\d*)(?:\.(\d*))?$/.exec(text);
  if (!match || !/\d/.test(text)) return undefined;
  const [, sign, whole = "", fraction = ""] = match;
  if (/[1-9]/.test(fraction.slice(scale))) return undefined;
  const scaled = Number(whole + fraction.slice(0, scale).padEnd(scale, "0"));
  if (!Number.isSafeInteger(scaled)) return undefined;
  return sign === "-" && scaled !== 0 ? -scaled : scaled;
}

/** Reads an amount that a machine wrote. What people type goes through `parseMoney`. */
export function toMoney({ value, currency }: Amount): Money {
  const minor = scaleDecimal(value, decimalsOf(currency));
  if (minor === undefined) throw new RangeError(`"${value}" is not an amount in ${currency}`);
  return { minor, currency };
}

export function toAmount({ minor, currency }: Money): Amount {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(minor)).padStart(decimals + 1, "0");
  const value = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return { value: minor < 0 ? `-${value}` : value, currency };
}

const formats = new Map<string, Intl.NumberFormat>();

/** "$1,250.00", "€80.00", "CA$12.00": no two currencies look alike. */
export function formatMoney(money: Money | Amount): string {
  const { value, currency } = "minor" in money ? toAmount(money) : money;
  let format = formats.get(currency);
  if (!format) {
    const digits = decimalsOf(currency);
    format = new Intl.NumberFormat("en-US", {
      style: "currency",
      currency,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
    formats.set(currency, format);
  }
  // Given a string, Intl formats the exact decimal and never goes through a float.
  return format.format(value as `${number}`);
}

/** One total for each currency, in alphabetical order. Currencies are never added together. */
export function totalsByCurrency(amounts: Iterable<Money>): Money[] {
  const totals = new Map<string, number>();
  for (const { minor, currency } of amounts) totals.set(currency, (totals.get(currency) ?? 0) + minor);
  return [...totals].sort(([a], [b]) => a.localeCompare(b)).map(([currency, minor]) => ({ minor, currency }));
}

/** The order in which a person reads totals: the shop's own currency, then the rest as they were. */
export function ownFirst<Figure extends { currency: string }>(amounts: Figure[], own?: string): Figure[] {
  return amounts.toSorted((a, b) => Number(b.currency === own) - Number(a.currency === own));
}

/**
 * `minor × numerator ÷ denominator`, for quantities and percentages. A half rounds away from zero, so a
 * credit cancels the charge that it mirrors.
 */
export function proportion(minor: number, numerator: number, denominator: number): number {
  const twice = (2n * BigInt(minor) * BigInt(numerator)) / BigInt(denominator);
  return Number((twice + (twice < 0n ? -1n : 1n)) / 2n);
}

export function sameMoney(a: Money, b: Money): boolean {
  return a.minor === b.minor && a.currency === b.currency;
}
