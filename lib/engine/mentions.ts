import { type Money, sameMoney } from "../shared/money";
import { foldName, foldReference } from "../shared/names";
import { ProblemError } from "../shared/problem";
import { parseMoney } from "../shared/typed-money";

// Whether a text mentions an amount or a name: by value and by whole words, never as a substring.

// A figure that stands alone, not as part of an id, a date, a time or an address.
const FIGURE =
  /(?<![\p{L}\p{N}#@/:_]|[\p{L}\p{N}][-.,])(?:([A-Z]{0,2}\p{Sc}|[A-Z]{3}(?= ?\d)) ?)?(\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)(?![\p{N}@]|[-/:.,]\d)(?=( ?(?:[\p{Sc}%]|\p{L}+))?)/gu;

const NOT_MONEY = /^(%|percent|(minute|hour|day|week|month|year)s?|st|nd|rd|th|am|pm)$/i;

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

type Figure = { before: string; digits: string; after: string };

function figuresIn(text: string): Figure[] {
  return [...text.normalize("NFKC").matchAll(FIGURE)]
    .map(([, before = "", digits = "", after = ""]) => ({ before, digits, after: after.trim() }))
    .filter(({ after }) => !NOT_MONEY.test(after));
}

/** "1,250" mentions 1250.00. "190", "90 days", "INV-90" and "€90" do not mention $90. */
export function mentionsAmount(text: string, amount: Money): boolean {
  return figuresIn(text).some(({ before, digits, after }) => {
    // The words on either side may be a currency, or may be any other word.
    for (const typed of [
      `${before} ${digits} ${after}`,
      `${before} ${digits}`,
      `${digits} ${after}`,
      digits,
    ]) {
      try {
        return sameMoney(parseMoney(typed, { currency: amount.currency, fallback: amount.currency }), amount);
      } catch (error) {
        if (!(error instanceof ProblemError) || error.code !== "invalid_amount") return false;
      }
    }
    return false;
  });
}

export function mentionsQuantity(text: string, quantity: string): boolean {
  const word = NUMBER_WORDS[Number(quantity)];
  if (word && mentionsName(text, word)) return true;
  return figuresIn(text).some(({ digits }) => Number(digits) === Number(quantity));
}

/** "Refund John's order" mentions John, and not Johnson. */
export function mentionsName(text: string, name: string): boolean {
  const words = foldName(text.replace(/\S+@\S+/g, " ").replace(/['’]s\b/gi, ""));
  const wanted = foldName(name.replace(/['’]s\b/gi, ""));
  return wanted !== "" && ` ${words} `.includes(` ${wanted} `);
}

export function mentionsEmail(text: string, email: string): boolean {
  const addresses = text.toLowerCase().match(/[^\s<>()"',;:]+@[\p{L}\p{N}.-]*[\p{L}\p{N}]/gu);
  return addresses?.includes(email.toLowerCase()) ?? false;
}

export function mentionsReference(text: string, reference: string): boolean {
  return ` ${foldReference(text)} `.includes(` ${foldReference(reference)} `);
}
