import { z } from "zod";
import { plainText } from "@/lib/shared/text";
import { askWhichWay, readsTwoWays } from "@/lib/shared/typed-money";

// The arguments that many tools share, each read as people and models really write it.

const numberAsText = (value: unknown) => (typeof value === "number" ? String(value) : value);

/** Free text, up to the length that PayPal takes for it. */
export const text = (max: number) => z.string().overwrite(plainText).trim().min(1).max(max);

/** Text for a field in which PayPal takes no line break. */
export const line = (max: number) => text(max).overwrite((value) => value.replace(/\s+/g, " "));

/** A name, id or number. A model may send invoice 1042 as a JSON number. */
export const handle = z.preprocess(numberAsText, text(254));

/** The merchant's own number for an order or a bill. */
export const reference = z.preprocess(numberAsText, line(127));

// The JSON number 1.125 has one reading, and keeps it as "1.1250".
const figureAsText = (value: unknown) =>
  typeof value === "number" && readsTwoWays(String(value)) ? `${value}0` : numberAsText(value);

/** A figure as typed. `parseMoney` reads it once the currency is known. */
export const amount = z.preprocess(figureAsText, text(40));

/** A count as typed, in which "1.000" is no more guessed at than in an amount. */
export const count = amount.refine((typed) => !readsTwoWays(typed), {
  error: ({ input }) => askWhichWay(String(input)),
});

/** An amount that means all there is when it is left out, so that a blank must not pass for that. */
export const amountOrAll = amount.optional().meta({ omittedMeansAll: true });

export const currency = text(8);

export const email = text(254)
  .toLowerCase()
  .pipe(
    z.email({
      pattern: /^[^\s@"<>(),;]{1,64}@([\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]{2,}$/u,
      error: "is not an email address",
    }),
  );

export const day = z.iso.date("is not a real date in the form YYYY-MM-DD");

export const flag = z.preprocess(
  (value) => (value === "true" ? true : value === "false" ? false : value),
  z.boolean(),
);

export const wholeNumber = (min: number, max: number) =>
  z.preprocess(
    (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
    z.int().min(min).max(max),
  );

export const page = wholeNumber(1, 100_000).optional();

/** On every tool that writes. The prompt explains it once, so that no definition has to. */
export const repeat = flag.optional();
