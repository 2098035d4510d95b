const DIGIT_GROUPS = /[0-9０-９]+(?:(?:\s{1,3}|\s?[-.‐-―_]\s?)[0-9０-９]+)*/g;
const GROUP = /[0-9０-９]+/g;

// One number in ten passes Luhn's check by chance, so it must also begin and end as some card does.
const CARD =
  /^(4(\d{12}|\d{15}|\d{18})|(5\d|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12,14}|(35|6\d|81)\d{14,17})$/;
const SHORTEST_CARD = 13;
const POSTAL_TRACKING = /^9[1-5]\d\d( \d{4}){4}( \d\d)?$/;
const SECURITY_CODE = /\b(cv[cv]2?|csc|security code)(\W{0,3}(?:is )?)\d{3,4}\b/gi;

const IBAN = /\b[A-Z]{2}\d\d(?:[ \u00a0-]?[A-Z\d]{4}){2,7}(?:[ \u00a0-]?[A-Z\d]{1,3})?/gi;
const SIXTEEN_DIGITS = /(?<!\d)\d{4}(?: ?\d{4}){3}(?!\d)/g;
const LABEL =
  /\b(?:(?<parcel>track(?:ing)?|parcels?|shipments?|shipped|waybills?|canada post|fedex|usps|dhl|dpd)|cards?|cc|visa|mastercard|amex|credit|debit|charge|pay|bill|use)\b/gi;
const SENTENCE_END = /(?<!\b(?:nos?|nr|\d{1,3}))[.!?]\s/i;
const LABEL_REACH = 80;
const CARD_DETAILS = /^\W{0,3}(exp|cv[cv]|csc|security code|(0\d|1[0-2]) ?\/ ?(20)?\d\d\b(?!\/))/i;

/** Replaces each card number by its last four digits, however it is spaced and whatever digits adjoin it. */
export function maskCardNumbers(text: string): string {
  if (text.length < SHORTEST_CARD) return text;
  const ibanEnds = ibansIn(text);
  const unlabelled = isListOfOtherNumbers(text) ? "other" : "card";
  let kind: Kind = unlabelled;
  let readTo = 0;
  const masked = text.replace(DIGIT_GROUPS, (run, at: number) => {
    if (run.length < SHORTEST_CARD || POSTAL_TRACKING.test(run)) return run;
    kind = kindAfter(text.slice(readTo, at), kind, unlabelled);
    // The run may end in a list's next ordinal, or in the month of an expiry date.
    readTo = at + run.replace(/\D\d{1,3}$/, "").length;
    const after = text.slice(readTo, readTo + LABEL_REACH);
    if (kind === "other" && !CARD_DETAILS.test(after)) return run;
    const ofIban = Math.max(0, (ibanEnds.get(at) ?? 0) - at);
    return run.slice(0, ofIban) + maskRun(run.slice(ofIban));
  });
  return masked === text ? text : masked.replace(SECURITY_CODE, "$1$2•••");
}

type Kind = "card" | "other";

/** A tracking number can be a card's double, digit for digit, so only the words before it can tell. */
function kindAfter(gap: string, previous: Kind, unlabelled: Kind): Kind {
  const near = gap.slice(-LABEL_REACH).split(SENTENCE_END).at(-1) ?? "";
  const label = [...near.replaceAll("_", " ").matchAll(LABEL)].at(-1);
  if (label) return label.groups?.parcel ? "other" : "card";
  return near === gap ? previous : unlabelled;
}

/** Where most of a list cannot be cards, the few that could be are chance. */
function isListOfOtherNumbers(text: string): boolean {
  const numbers = (text.match(SIXTEEN_DIGITS) ?? []).map((number) => number.replaceAll(" ", ""));
  const others = numbers.filter((number) => !isCard(number)).length;
  return others >= 3 && others > numbers.length / 2;
}

/** For each place within an IBAN whose check digits hold, where that IBAN ends. */
function ibansIn(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const pattern = new RegExp(IBAN);
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    // The pattern may have run on into the next words, or the next IBAN.
    let iban = found[0];
    while (iban && !passesMod97(iban)) iban = iban.replace(/\W?\w+$/, "");
    for (let place = 0; place < iban.length; place++)
      ends.set(found.index + place, found.index + iban.length);
    pattern.lastIndex = found.index + (iban.length || 4);
  }
  return ends;
}

function passesMod97(iban: string): boolean {
  const plain = iban.replace(/\W/g, "");
  const digits = [...(plain.slice(4) + plain.slice(0, 4))].map((sign) => Number.parseInt(sign, 36));
  return plain.length >= 15 && BigInt(digits.join("")) % 97n === 1n;
}

/** The same for all the text in some JSON, since buyers type card numbers into notes too. */
export function maskCardNumbersIn<T>(value: T): T {
  const mask = (key: string, item: unknown) =>
    typeof item === "string" && !/(^|_)(id|url|tracking_number)$/.test(key) ? maskCardNumbers(item) : item;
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
      if (!isCard(digits)) continue;
      masked += `${run.slice(copied, first.index)}[card ending ${digits.slice(-4)}]`;
      copied = last.index + last[0].length;
      break;
    }
  }
  return masked + run.slice(copied);
}

function isCard(digits: string): boolean {
  return CARD.test(digits) && passesLuhn(digits);
}

function passesLuhn(digits: string): boolean {
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
