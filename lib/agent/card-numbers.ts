const DIGIT_GROUPS = /[0-9０-９]+(?:(?:\s{1,3}|\s?[-.‐-―_]\s?)[0-9０-９]+)*/g;
const GROUP = /[0-9０-９]+/g;

// One number in ten passes Luhn's check by chance, so it must also begin and end as some card does.
const CARD =
  /^(4(\d{12}|\d{15}|\d{18})|(5\d|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12,14}|(35|6\d|81)\d{14,17})$/;
const SHORTEST_CARD = 13;
const POSTAL_TRACKING = /^9[1-5]\d\d( \d{4}){4}( \d\d)?$/;
const SECURITY_CODE = /\b(cv[cv]2?|csc|security code)(\W{0,3}(?:is )?)\d{3,4}\b/gi;

/** Replaces each card number by its last four digits, however it is spaced and whatever digits adjoin it. */
export function maskCardNumbers(text: string): string {
  if (text.length < SHORTEST_CARD) return text;
  const masked = text.replace(DIGIT_GROUPS, (run) =>
    run.length < SHORTEST_CARD || POSTAL_TRACKING.test(run) ? run : maskRun(run),
  );
  return masked === text ? text : masked.replace(SECURITY_CODE, "$1$2•••");
}

/** The same for all the text in some JSON, since buyers type card numbers into notes too. */
export function maskCardNumbersIn<T>(value: T): T {
  const mask = (key: string, item: unknown) =>
    typeof item === "string" && !/(^|_)(id|url)$/.test(key) ? maskCardNumbers(item) : item;
  return JSON.parse(JSON.stringify(value, mask));
}

function maskRun(run: string): string {
  const groups = [...run.matchAll(GROUP)];
  let masked = "";
  let copied = 0;
  for (const [position, first] of groups.entries()) {
    if (first.index < copied) continue;
    let digits = "";
    for (const last of groups.slice(position, position + 19)) {
      digits += last[0].normalize("NFKC");
      if (!CARD.test(digits) || !passesLuhn(digits)) continue;
      masked += `${run.slice(copied, first.index)}[card ending ${digits.slice(-4)}]`;
      copied = last.index + last[0].length;
      break;
    }
  }
  return masked + run.slice(copied);
}

function passesLuhn(digits: string): boolean {
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
