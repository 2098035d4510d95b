import { CURRENCIES } from "../../shared/money";
import type { Day } from "../../shared/time";
import { isMonth, readDay, readMonthDay, readPeriod, readWeekday } from "./dates";

export type Item = { name: string; quantity: string; unit_price?: string };

const UNITS = `${CURRENCIES.join("|")}|dollars?|euros?|pounds?|yen`;
const MARK = `(?:[A-Z]{0,2}\\$|[€£¥₪₱฿]|${UNITS})`;
// The figure stays as typed: it is for the tool to read it, or to refuse it.
const MONEY = `(?:${MARK} ?)?(?:\\d(?:[\\d,.]*\\d)?|\\.\\d+)(?: ?${MARK})?`;

/** The words that carry a sentence's logic. A name or a memo that holds one must be put in quotes. */
const LOGIC = [
  "not no never none nor neither nothing without except excluding minus less but instead rather only",
  "dont cant wont cannot nope nah maybe perhaps possibly probably hypothetically pretend",
  "if unless when whenever once until till after before while whether provided providing assuming",
  "supposing depending pending awaiting subject contingent conditional barring given because since",
  "and or then also plus too as so than though although however otherwise else",
  "for to from of at in on by with into onto upon via per about around over under above below up out off",
  "back within during between through against following",
  "i me my we us our you your he him his she her it its they them their this that these those there",
  "who whom whose what which where why how a an the",
  "is are was were be been am has have had do does did can could would should shall might must",
  "all any some each every everyone everybody everything anyone anybody someone somebody both either",
  "other another more most rest half third quarter double twice thrice again apiece times percent",
  "one two three four five six seven eight nine ten twenty fifty dozen hundred thousand million k cents",
  "partial partially partly approximately roughly nearly almost first second last latest next previous",
  "earlier later soon eventually afterwards yet now asap today tonight tomorrow yesterday overdue late",
  "due unpaid paid ago days weeks months day week month year hourly daily weekly biweekly fortnightly",
  "monthly quarterly yearly annually recurring installments instalments please thanks",
  "monday tuesday wednesday thursday friday saturday sunday",
  "pay refund charge invoice send cancel void stop wait undo remind chase capture release hold subscribe",
  "make create draft show list save delete payment order link dispute subscription card tax discount",
];
const IS_LOGIC = new RegExp(`^(?:${LOGIC.join(" ").replaceAll(" ", "|")}|${UNITS}|.*n't)(?:'\\w+)?$`, "i");

function isPlain(word: string): boolean {
  const parts = word.split(/[^\p{L}']+/u);
  return /^[\p{L}\p{M}&*_'.-]+$/u.test(word) && !parts.some((part) => IS_LOGIC.test(part));
}

const arePlain = (text: string, most: number) => {
  const words = text.split(" ");
  return words.length <= most && words.every(isPlain) && /\p{L}/u.test(text);
};

/** A reader for text of one shape, which gives its first group if it has one. */
function shaped(source: string) {
  const shape = new RegExp(`^(?:${source})$`, "i");
  return (text: string) => shape.exec(text)?.at(-1);
}

const quote = shaped('"([^"]+)"');
const email = shaped('[^\\s@"]+@[^\\s@"]+\\.\\w+');

function name(text: string): string | undefined {
  return quote(text) ?? email(text) ?? (arePlain(text.replace(/^the /i, ""), 5) ? text : undefined);
}

/** A few words that name a thing: "packaging", "a class", "2 bags of clay", "March rent". */
function thing(text: string): string | undefined {
  const bare = text.replace(/^(?:an?|the|\d+) /i, "").replace(/ of /i, " ");
  // After the first word, a month says when, and "bill" or "mark" begins another order.
  const goesOn = (word: string, at: number) => at > 0 && (isMonth(word) || /^(bill|mark|will)$/i.test(word));
  return quote(text) ?? (arePlain(bare, 3) && !bare.split(" ").some(goesOn) ? text : undefined);
}

const ITEM = new RegExp(
  `^(\\d+(?:\\.\\d+)?|an?) (\\D+?)(?: (?:at|@) (${MONEY})(?: each| (?:an|per) hour)?| (?:for )?(${MONEY}) each)?$`,
  "i",
);

/** "3 mugs at $42.50 and a serving bowl". Without a price, the catalog's holds. */
function items(text: string): Item[] | undefined {
  const read = text.split(/,? and |, /i).map((line) => {
    const [, count = "", words = "", at, each] = ITEM.exec(line) ?? [];
    const named = thing(words);
    if (!named) return undefined;
    const quantity = /\d/.test(count) ? count : "1";
    const asTyped = quantity === "1" || named !== words || / of /.test(named);
    const one = asTyped ? named : named.replace(/(?<=ss|sh|ch|x)es$|(?<![su])s$/, "");
    const unit_price = at ?? each;
    return { name: one.charAt(0).toUpperCase() + one.slice(1), quantity, ...(unit_price && { unit_price }) };
  });
  return read.every((item) => item !== undefined) ? read : undefined;
}

/** "3, 7 and 14", if `read` takes each. */
function listOf<Value>(read: (text: string) => Value | undefined) {
  return (text: string) => {
    const values = text.split(/,? (?:and|or) |, /i).map(read);
    return values.includes(undefined) ? undefined : values;
  };
}

const count = (text: string) => (/^\d{1,3}$/.test(text) ? Number(text) : undefined);

/** Each reads a run of words as one kind of value, or gives undefined. */
export const SLOTS: Record<string, (text: string, today: Day) => unknown> = {
  name,
  thing,
  items,
  quote,
  email,
  money: shaped(MONEY),
  percent: shaped("(\\d+(?:\\.\\d+)?) ?(?:%|percent)"),
  share: shaped("\\d+(?:\\.\\d+)?%"),
  count,
  counts: listOf(count),
  names: listOf(name),
  id: shaped("#?((?=[\\w-]*\\d)\\w[\\w-]*)"),
  carrier: shaped("ups|usps|fedex|dhl|dpd|gls|royal mail|canada post|australia post"),
  coming: (text, today) => readDay(text, today, 1),
  tomorrow: (text, today) => (/^tomorrow$/i.test(text) ? readDay(text, today, 1) : undefined),
  weekday: readWeekday,
  monthday: readMonthDay,
  past: (text, today) => readDay(text, today, -1),
  period: readPeriod,
};
