const UNITS = "one two three four five six seven eight nine".split(" ");
const TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

const VALUES = new Map([
  ...[...UNITS, ...TEENS].map((word, index) => [word, index + 1] as const),
  ...TENS.map((word, index) => [word, (index + 2) * 10] as const),
]);

export const MULTIPLIERS = new Map([
  ["dozen", 12],
  ["hundred", 100],
  ["k", 1000],
  ["grand", 1000],
  ["thousand", 1000],
  ["million", 1_000_000],
]);

const anyOf = (words: string[]) => `(?:${words.join("|")})\\b`;
const UNIT = anyOf(UNITS);
const TWO_DIGITS = `(?:${anyOf(TENS)}(?:[- ]${UNIT})?|${anyOf(TEENS)})`;
const SMALL = `(?:${TWO_DIGITS}|${UNIT})`;
const HUNDREDS = `(?:(?:${SMALL}|a) hundred\\b(?: (?:and )?${SMALL})?|${SMALL})`;
const WHOLE = `(?:(?:${HUNDREDS}|a) (?:thousand|grand)\\b(?:,? (?:and )?${HUNDREDS})?|${HUNDREDS})`;
const DIGIT = anyOf(["zero", "oh", ...UNITS]);
const NUMBER = new RegExp(
  `\\b(${WHOLE})(?: point((?: ${DIGIT}){1,3})| (${TWO_DIGITS})(?! (?:dollar|euro|pound|percent|cent)\\b))?`,
  "gi",
);

const PARTS = new Map(Object.entries({ third: 3, quarter: 4, fifth: 5, tenth: 10 }));
const FRACTION = /\b(a|one|two|three|four)[- ](third|quarter|fifth|tenth)s?\b/gi;

/** Rewrites English numbers as figures: "two hundred and fifteen" is 215, and "a third" is 1/3. */
export function withFigures(text: string): string {
  return text
    .replace(FRACTION, (_, count, part) => `${numberOf(count) || 1}/${PARTS.get(part.toLowerCase())}`)
    .replace(/\ban hour and a half\b/gi, "1.5 hours")
    .replace(/\bhalf a dozen\b/gi, "6")
    .replace(/\ba dozen\b/gi, "12")
    .replace(/\ba (?:couple|pair)(?: of)?\b/gi, "2 x")
    .replace(NUMBER, (_, whole, decimals, rest) => figureOf(whole, decimals, rest))
    .replace(/(?<!\d ?)\bhundred\b/gi, "100")
    .replace(/(?<=\d) and a half\b/gi, ".5")
    .replace(/\bhalf\b/gi, "1/2")
    .replace(/\b(?:double|twice)\b/gi, "200%")
    .replace(/\b(?:zero|free|no charge)\b/gi, "0");
}

function figureOf(words: string, decimals: string | undefined, rest: string | undefined): string {
  const whole = numberOf(words);
  if (decimals) return `${whole}.${decimals.trim().split(" ").map(numberOf).join("")}`;
  // "Twelve fifty" is said of both.
  if (rest) return `${whole}.${numberOf(rest)} or ${whole}${numberOf(rest)}`;
  // "The blue one" is no dollar, and the mark says that it only counts.
  return whole === 1 ? "1 x" : String(whole);
}

function numberOf(words: string): number {
  let [done, current] = [0, 0];
  for (const word of words.toLowerCase().split(/[-, ]+/)) {
    const times = MULTIPLIERS.get(word);
    if (!times) current += VALUES.get(word) ?? 0;
    else if (times < 1000) current = (current || 1) * times;
    else [done, current] = [done + (current || 1) * times, 0];
  }
  return done + current;
}
