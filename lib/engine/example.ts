/** What a merchant might type, and the arguments that do it. Either may hold the blanks of `STAND_INS`. */
export type Example = { say: string; args: Record<string, unknown> };

/** What fills each blank, such as `{vendor}`, for a model and in the manual. The page uses the shop's own. */
export const STAND_INS = {
  /** Has paid lately. */
  customer: "Imani Voss",
  /** Is billed by invoice. */
  client: "Juniper Dental",
  vendor: "Tidewater Freight",
  /** The number of an unpaid invoice. */
  invoice: "7304",
  draft: "7311",
  /** Has a saved payment method. */
  regular: "Anselm Ruiz",
  holder: "Odile Fenwick",
  subscriber: "Kwame Birch",
  disputant: "Signe Thorne",
  period: "in March 2025",
};

export type Blanks = Partial<Record<keyof typeof STAND_INS, string>>;

const BLANK = /\{([a-z]+)\}/g;

/** Undefined if `names` has nothing for one of its blanks. */
export function fillIn(text: string, names: Blanks): string | undefined {
  const nameOf = (blank = "") => names[blank as keyof Blanks];
  if ([...text.matchAll(BLANK)].some(([, blank]) => !nameOf(blank))) return undefined;
  return text.replace(BLANK, (_, blank) => nameOf(blank) ?? "");
}

export function withStandIns(example: Example): Example {
  const filled = fillIn(JSON.stringify(example), STAND_INS);
  if (!filled) throw new Error(`The example "${example.say}" has a blank with no stand-in.`);
  return JSON.parse(filled);
}
