import { CURRENCIES, scaleDecimal } from "../../shared/money";
import type { Sentence } from "./sentence";

const SIGN = "(?:[A-Z]{0,2}\\$|[€£¥₪₱฿])";
const CODE = `(?:${CURRENCIES.join("|")})`;
const UNIT = `(?:${CODE}|dollars?|euros?|pounds?|yen)\\b`;
// Commas and points stay as typed: it is for the tool to refuse "12,50".
const DIGITS = "(?:\\d{1,3}(?: \\d{3})+(?:\\.\\d+)?(?!\\d)|\\d(?:[\\d,.]*\\d)?|\\.\\d+)";
const MARKED = `-?(?:(?:${SIGN}|${CODE}) ?-?${DIGITS}(?: ?${UNIT})?|${DIGITS} ?(?:${UNIT}|[€$£](?! ?\\d)))`;
const BARE = "-?(?:\\d(?:[\\d,.]*\\d)?|\\.\\d+)";
const ALONE = "(?<![\\w#/.,-])";

export const MONEY = `(?:${MARKED}|${BARE})(?![\\w%/-]|[.,]\\d| %)`;

/** A figure with a currency wins over a bare one, which may be part of a name, as in "Studio 54". */
export function takeAmount(sentence: Sentence): string | undefined {
  const counted = "(?<=for )\\d+ (?!(?:to|for|from|due|and|on|in|by|with)\\b)[a-z]";
  return (
    sentence.takeWords(new RegExp(`${ALONE}(${MARKED})(?!\\w)`, "i")) ??
    sentence.takeWords(new RegExp(`${ALONE}(?!${counted})(${MONEY})(?! \\d)`, "i"))
  );
}

export type Item = { name: string; quantity: string; unit_price?: string };

const QUANTITY = `${ALONE}(?<![$€£])(\\d+(?:\\.\\d+)?|an?|one)(?: ?[x×])? `;
const THING =
  "((?:(?!(?:for|to|from|at|and|due|invoice|link|customer|client|card)\\b)\\p{L}[\\p{L}'-]* ?){1,6}?)";
const PRICED = new RegExp(
  `${QUANTITY}${THING} ?(?:at|@|(?:for |, )?(?=\\S+ (?:each|apiece|per )|\\S+/[a-z])) ?((?:${MARKED}|${BARE}))(?: each| apiece| ?(?:/|per |an? )[a-z]+)?`,
  "iu",
);
const UNPRICED = new RegExp(`(?<=\\bfor |¦,? (?:and )?)${QUANTITY}${THING}(?=$|,| and | to | ?¦)`, "iu");

/** "3 mugs at $42.50 and 7.5 hours of design at 80 an hour" */
export function takeItems(sentence: Sentence, pattern = PRICED): Item[] | undefined {
  const items: Item[] = [];
  for (let match = sentence.take(pattern); match; match = sentence.take(pattern)) {
    const [, count = "", name = "", price] = match;
    const quantity = /\d/.test(count) ? count : "1";
    items.push({ name: nameOf(name.trim(), quantity), quantity, ...(price && { unit_price: price }) });
  }
  return items.length > 0 ? items : undefined;
}

/** "for 2 stoneware mugs and a bowl", which the catalog prices. */
export function takeCatalogItems(sentence: Sentence): Item[] | undefined {
  return takeItems(sentence, UNPRICED);
}

function nameOf(words: string, quantity: string): string {
  const work = /^(?:hours?|days?) (?!of )(.+)/i.exec(words)?.[1];
  if (work) return nameOf(work, "1");
  const single =
    quantity === "1" || / of /.test(words) ? words : words.replace(/(?<=ss|sh|ch|x)es$|(?<![su])s$/, "");
  return single.charAt(0).toUpperCase() + single.slice(1);
}

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const VALUES = new Map([
  ...SMALL.split(" ").map((word, at) => [word, at] as const),
  ...TENS.split(" ").map((word, at) => [word, 20 + 10 * at] as const),
]);
const DIGIT = "(?:one|two|three|four|five|six|seven|eight|nine)";
const BELOW_100 = `(?:(?:${TENS.replaceAll(" ", "|")})(?:[ -]${DIGIT})?|${SMALL.replaceAll(" ", "|")})\\b`;
const BELOW_1000 = `(?:(?:a|${BELOW_100}) hundred(?: (?:and )?${BELOW_100})?|${BELOW_100})`;
// Lower case only, so that "Seven Hills" stays a name.
const SPELLED = new RegExp(
  `\\b(?:(?:a|${BELOW_1000}) thousand(?: (?:and )?${BELOW_1000})?|${BELOW_1000})`,
  "g",
);

/** "two hundred bucks" and "1.5k" as "200 dollars" and "1500". */
export function inDigits(text: string): string {
  return text
    .replace(/\bbucks?\b/gi, "dollars")
    .replace(/\bquid\b/gi, "pounds")
    .replace(/(?<![\w.,-])(\d+(?:\.\d{1,3})?)k\b/gi, (_, figure) => String(scaleDecimal(figure, 3)))
    .replace(SPELLED, (words, at: number) =>
      words === "one" && !/^one (dollar|euro|pound|day|week|month)/.test(text.slice(at))
        ? words
        : spelledValue(words),
    );
}

function spelledValue(words: string): string {
  let value = 0;
  for (const word of words.split(/[ -]/)) {
    if (word === "thousand") value *= 1000;
    else if (word === "hundred") value += (value % 1000) * 99;
    else value += word === "a" ? 1 : (VALUES.get(word) ?? 0);
  }
  return String(value);
}
