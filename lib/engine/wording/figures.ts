import { decimalsOf, proportion, scaleDecimal } from "../../shared/money";
import { currenciesMarked, plainDecimal, readsTwoWays } from "../../shared/typed-money";
import { MULTIPLIERS, withFigures } from "./number-words";

const DIGITS = 4;
/** A figure's `value` for the number 1. */
export const ONE = 10 ** DIGITS;

export type Figure = {
  value: number;
  /** "$40" is money and "3 mugs" a count. A bare "40" may be either. */
  kind: "money" | "count" | "bare";
  /** What its sign can mean, if it has one. */
  currencies?: string[];
};

/** "Half" is 1 of 2, and 8% is 8 of 100. */
type Share = { part: number; whole: number };

export type Figures = { figures: Figure[]; shares: Share[] };

// Nothing follows the repetition, so a match never backtracks. What stands around it is judged in code.
const NUMERAL = /\d+(?:[.,'’]\d+| \d{3}(?!\d))*|(?<![\p{L}\p{N}.])\.\d+/gu;
const LONGEST_NUMERAL = 24;
const AROUND = 24;
const LARGEST = 1e10 * ONE;

const SIGN_BEFORE = /(?:\b[A-Z]{1,2})?\p{Sc} ?$|\b[A-Za-z]{3} ?$/u;
const WORD_AFTER = /^[ -]?(\p{Sc}(?! ?\d)|%|per cent\b|\p{L}+)/u;
const CENTS = /^(cents?|pence|p|¢)$/;
const SLANG = new Map(Object.entries({ buck: "$", bucks: "$", quid: "£" }));

// Parts of an id, a date, a time or an address.
const JOINED_BEFORE = /(?:[\p{sc=Latin}\p{N}#@_]|[\p{sc=Latin}\p{N}][-./]|\d:)$/u;
const JOINED_AFTER = /^(?:[-/:]\d|@|\p{sc=Latin}+\d|(?:st|nd|rd|th| ?am| ?pm)\b)/iu;
const NAMES_RECORD = /\b(?:order|booking|number|no\.|ref|po|net|(?:for|of|on) (?:invoice|bill)) $/i;
// April, May, June and August are also people.
const NAMES_MONTH =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|march|july|sept(?:ember)?|(?:octo|novem|decem)ber|(?:for|on|by|due|their) (?:april|may|june|august)) $/i;
const MEASURED = /^[ -]?(?:x|dozen|(?:minute|hour|hr|day|week|month|year)s?)\b/i;
// "3 mugs" is a count, but "400 repairs" is as likely to be what they cost.
const PLURAL = /^ \p{Ll}{2,}[^\P{Ll}isu]s\b/u;
const MOST_OF_A_PLURAL = 24 * ONE;
const BEFORE_PRICE = /^ (?:at )?\p{Sc}\d|^ at \d+(?![\d:]| ?[ap]m)/u;
const SPLIT_AMONG = /\b(?:between|among|into) (?:the )?$/i;
const NOT_PLURALS = new Set(["thanks", "towards", "perhaps", "always", "afterwards", "does", "goes"]);

/** The numbers that stand alone in a text, in order, however they are written. */
export function figuresIn(typed: string): Figures {
  const text = withFigures(
    typed
      .replace(/(?<=\d) ?½/g, ".5")
      .normalize("NFKC")
      .replaceAll("⁄", "/")
      .replace(/\s+/g, " ")
      .replace(/(?<=\d) ?[x×*@] ?(?=\p{Sc}|[\d.,]{1,12}(?![\w-]|\.\p{L}))/gu, " x ")
      .replace(/(?<= )x(?=\d)/g, "x "),
  );
  const found: Figures = { figures: [], shares: [] };
  for (const { 0: numeral, index } of text.matchAll(NUMERAL)) {
    // "1001 250", "order 551 100" and "10,20,30" are several.
    const isOne = plainOf(numeral) && !NAMES_RECORD.test(text.slice(Math.max(0, index - AROUND), index));
    const pieces = isOne ? [numeral] : numeral.split(numeral.includes(" ") ? " " : ",");
    let at = index;
    for (const piece of pieces) {
      const end = at + piece.length;
      read(piece, text.slice(Math.max(0, at - AROUND), at), text.slice(end, end + AROUND), found);
      at = end + 1;
    }
  }
  return found;
}

/** "1.250" is never taken for a thousandth of what it may mean. */
function plainOf(numeral: string): string | undefined {
  if (numeral.length > LONGEST_NUMERAL) return undefined;
  return (readsTwoWays(numeral) ? undefined : plainDecimal(numeral, ".")) ?? plainDecimal(numeral, ",");
}

function read(numeral: string, before: string, after: string, { figures, shares }: Figures): void {
  const value = scaleDecimal(plainOf(numeral) ?? "", DIGITS);
  if (value === undefined) return;
  const signBefore = currenciesMarked(SIGN_BEFORE.exec(before)?.[0] ?? "");
  if (!signBefore && JOINED_BEFORE.test(before)) return;
  if (SPLIT_AMONG.test(before)) shares.push({ part: ONE, whole: value || ONE });
  const whole = Number(/^\/(\d\d?)(?![\d/])/.exec(after)?.[1]) * ONE;
  if (value < whole && whole <= 10 * ONE) return void shares.push({ part: value, whole });
  if (JOINED_AFTER.test(after)) return;

  const [word, rest] = nextWord(after);
  if (/^(%|per ?cent)$/.test(word)) {
    const part = scaleDecimal(numeral.replace(",", "."), DIGITS) ?? value;
    return void shares.push({ part, whole: 100 * ONE });
  }
  const times = MULTIPLIERS.get(word);
  const unit = times || word === "x" ? nextWord(rest)[0] : word;
  if (CENTS.test(unit)) return void figures.push({ value: proportion(value, 1, 100), kind: "money" });
  const currencies = signBefore ?? currenciesMarked(SLANG.get(unit) ?? unit);
  const multiplied = value * (times ?? 1);
  if (multiplied > LARGEST) return;
  if (currencies) return void figures.push({ value: multiplied, kind: "money", currencies });
  if (NAMES_RECORD.test(before) || (value <= 31 * ONE && NAMES_MONTH.test(before))) return;
  const isPlural = value <= MOST_OF_A_PLURAL && PLURAL.test(after) && !NOT_PLURALS.has(word);
  const counts = isPlural || MEASURED.test(after) || BEFORE_PRICE.test(after);
  figures.push({ value: multiplied, kind: counts ? "count" : "bare" });
}

function nextWord(text: string): [word: string, rest: string] {
  const [taken = "", word = ""] = WORD_AFTER.exec(text) ?? [];
  return [word.toLowerCase(), text.slice(taken.length)];
}

/** A figure in minor units, if it can be an amount in this currency. */
export function minorOf({ value, kind, currencies }: Figure, currency: string): number | undefined {
  const unit = ONE / 10 ** decimalsOf(currency);
  const fits = kind !== "count" && (currencies?.includes(currency) ?? true);
  return fits && value % unit === 0 ? value / unit : undefined;
}

/** A quantity or a percentage as a figure's value. */
export function valueOfDecimal(decimal: string): number | undefined {
  return scaleDecimal(decimal, DIGITS);
}
