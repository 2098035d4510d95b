import { z } from "zod";
import { unprocessable } from "./errors";
import type { Sum } from "./state";

const CURRENCIES =
  "AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF ILS JPY MXN MYR NOK NZD PHP PLN SEK SGD THB TWD USD".split(
    " ",
  );
const WHOLE_CURRENCIES = ["JPY", "HUF", "TWD"];
const MAX_MINOR = 99_999_999_999;

export const decimal = z
  .string()
  .max(32)
  .regex(/^-?(\d+|\d*\.\d+)$/);

export const moneyField = z.object({ currency_code: z.string().length(3), value: decimal });
export type MoneyField = z.output<typeof moneyField>;

const decimalsOf = (currency: string) => (WHOLE_CURRENCIES.includes(currency) ? 0 : 2);

function checkCurrency(currency: string): void {
  if (!CURRENCIES.includes(currency)) {
    throw unprocessable("CURRENCY_NOT_SUPPORTED", `PayPal does not support ${currency}.`);
  }
}

/** "7.5" as the fraction 75 / 10. */
export function fraction(text: string): [bigint, bigint] {
  const [whole = "", part = ""] = text.split(".");
  return [BigInt(whole + part), 10n ** BigInt(part.length)];
}

/** `minor` × `above` / `below`, with a half rounded away from zero. */
export function scale(minor: number, [above, below]: [bigint, bigint]): number {
  const product = BigInt(minor) * above;
  const size = ((product < 0n ? -product : product) * 2n + below) / (below * 2n);
  return Number(product < 0n ? -size : size);
}

export function percentOf(minor: number, percent: string): number {
  const [above, below] = fraction(percent);
  return scale(minor, [above, below * 100n]);
}

export function toMinor(value: string, currency: string): number {
  checkCurrency(currency);
  const decimals = decimalsOf(currency);
  if ((value.split(".")[1]?.length ?? 0) > decimals) {
    throw decimals === 0
      ? unprocessable("DECIMALS_NOT_SUPPORTED", `${currency} takes no decimals.`)
      : unprocessable("DECIMAL_PRECISION", `${currency} takes at most two decimals.`);
  }
  const minor = scale(10 ** decimals, fraction(value));
  if (Math.abs(minor) > MAX_MINOR) throw unprocessable("MAX_VALUE_EXCEEDED", "The amount is too large.");
  return minor;
}

export function positiveSum({ value, currency_code: currency }: MoneyField): Sum {
  const minor = toMinor(value, currency);
  if (minor <= 0) throw unprocessable("CANNOT_BE_ZERO_OR_NEGATIVE", "The amount must be above zero.");
  return { minor, currency };
}

export function toValue(minor: number, currency: string): string {
  if (decimalsOf(currency) === 0) return String(minor);
  const digits = String(Math.abs(minor)).padStart(3, "0");
  return `${minor < 0 ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

export function wireMoney(minor: number, currency: string): MoneyField {
  return { currency_code: currency, value: toValue(minor, currency) };
}

export const sumOf = (entries: { minor: number }[]) => entries.reduce((sum, { minor }) => sum + minor, 0);

/** 3.49% and 49 minor units, after PayPal's US rate for checkout. */
export const saleFee = (minor: number) => Math.min(minor, percentOf(minor, "3.49") + 49);

export const PAYOUT_FEE_MINOR = 25;
