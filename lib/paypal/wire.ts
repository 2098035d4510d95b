import { z } from "zod";
import { decimalsOf, type Money, scaleDecimal, toAmount } from "../shared/money";
import { iso } from "../shared/time";

// PayPal's replies break its own schemas, so whatever we can do without is optional here and reads as
// absent when it is odd. Ids and amounts are the exception: a reply with a wrong one is unreadable.

export function maybe<T>(schema: z.ZodType<T>) {
  return schema.optional().catch(undefined);
}

export const text = maybe(z.string().trim().min(1));

export const identifier = z.string().min(1);

/** A list that PayPal may leave out when it is empty. */
export function listOf<T>(schema: z.ZodType<T>) {
  return z
    .array(schema)
    .nullish()
    .transform((list) => list ?? []);
}

/** A status that PayPal adds later reads as UNRECOGNISED, which nothing may take for success. */
export function statusOf<const T extends string>(known: readonly T[]) {
  return z.string().transform((status) => known.find((name) => name === status) ?? ("UNRECOGNISED" as const));
}

/** Reporting writes offsets as +0000, which is not RFC 3339. */
export const instant = z
  .string()
  .transform((value) => Date.parse(value.replace(/([+-]\d\d)(\d\d)$/, "$1:$2")))
  .pipe(z.number());

export const day = z
  .string()
  .regex(/^\d{4}-\d\d-\d\d/)
  .transform((value) => value.slice(0, 10));

/** Payouts says `currency` where every other API says `currency_code`. */
export const money = z
  .object({ value: z.string(), currency_code: z.string().optional(), currency: z.string().optional() })
  .transform((amount, context): Money => {
    const currency = amount.currency_code ?? amount.currency;
    const minor = currency === undefined ? undefined : minorUnits(amount.value, currency);
    if (currency !== undefined && minor !== undefined) return { minor, currency };
    context.addIssue({ code: "custom", message: `"${amount.value}" is not an amount in ${currency}` });
    return z.NEVER;
  });

/** An amount that may be absent, and may not be wrong. */
export const optionalMoney = money.nullish().transform((amount) => amount ?? undefined);

/** HUF and TWD are paid in whole units, yet a fee or a balance in them can carry a fraction. */
function minorUnits(value: string, currency: string): number | undefined {
  const hundredths = scaleDecimal(value, 2);
  if (hundredths === undefined || decimalsOf(currency) === 2) return hundredths;
  return Math.sign(hundredths) * Math.round(Math.abs(hundredths) / 100) || 0;
}

// What a checkout that asked for no name sends in its place. "Null" is a real surname.
const PLACEHOLDER = /^(undefined|null|NULL|[Nn]ot_?[Pp]rovided|NOT_?PROVIDED|[Nn]\/[Aa]|[-.?]+)$/;

/** A name without its placeholders, if anything is left. */
export function realName(name = ""): string | undefined {
  const words = name.split(" ");
  if (words.every((word) => PLACEHOLDER.test(word))) return undefined;
  // A dash between two real words is part of the name.
  return words.filter((word) => !PLACEHOLDER.test(word) || !/\w/.test(word)).join(" ") || undefined;
}

/** A business account has the firm as its full name, and its owner in the two parts. */
export const payerName = maybe(
  z
    .object({ given_name: text, surname: text, full_name: text, alternate_full_name: text })
    .transform((wire) => {
      const parts = realName([wire.given_name, wire.surname].filter(Boolean).join(" "));
      const person = realName(wire.full_name) ?? parts;
      const name = realName(wire.alternate_full_name) ?? person;
      return { name, contact: person === name ? undefined : person };
    }),
);

export const personName = payerName.transform((payer) => payer?.contact ?? payer?.name).optional();

export const links = maybe(z.array(z.object({ rel: text, href: text })));

export function linkTo(all: z.output<typeof links>, ...relations: string[]): string | undefined {
  return all?.find((link) => link.rel !== undefined && relations.includes(link.rel))?.href;
}

/** The id at the end of one of PayPal's links. Links are never fetched: our token goes to one host. */
export function idIn(href: string | undefined): string | undefined {
  return href?.match(/\/([\w-]+)\/?(?:\?.*)?$/)?.[1];
}

/** For a call whose reply says nothing that we need. */
export const nothing = z.unknown().transform((): void => undefined);

export function wireMoney(amount: Money) {
  const { value, currency } = toAmount(amount);
  return { currency_code: currency, value };
}

/** RFC 3339 in whole seconds. */
export function wireTime(ms: number): string {
  return `${iso(ms).slice(0, 19)}Z`;
}

/** PayPal wants a name in two parts. Where it is split does not change how it is shown. */
export function wireName(name: string) {
  const [given = "", ...rest] = name.trim().split(/\s+/);
  return { given_name: given, surname: rest.join(" ") || undefined };
}
