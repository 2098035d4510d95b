import { atArgument } from "@/lib/shared/argument-faults";
import type { Money } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import { parseCurrency, parseMoney } from "@/lib/shared/typed-money";

type Typed = { amount?: string; currency?: string };

/** A part of an existing payment or hold, which can only be in its currency. Undefined if none is given. */
export function parseMoneyOf(noun: string, { currency }: Money, typed: Typed): Money | undefined {
  const named = typed.currency && parseCurrency(typed.currency);
  if (named && named !== currency) {
    fail("currency_mismatch", `The ${noun} is in ${currency}, not in ${named}. Nothing is converted.`);
  }
  const { amount } = typed;
  if (amount === undefined) return undefined;
  return atArgument("amount", () => parseMoney(amount, { currency, fallback: currency }));
}
