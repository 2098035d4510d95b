import { findCustomers } from "../books/customers";
import { vendorsFitting } from "../policy/lookup";
import { currentPolicy } from "../policy/source";
import type { Card, Concern, Source, Sources } from "../shared/action";
import { formatMoney, type Money, sameMoney, toAmount, toMoney } from "../shared/money";
import { foldName } from "../shared/names";
import type { Shop } from "../shop";
import type { Cause } from "./cause";
import { mentionsAmount, mentionsEmail, mentionsName, mentionsQuantity, mentionsReference } from "./mentions";
import type { Operation, PreparedPlan } from "./operation";

type Party = NonNullable<PreparedPlan<unknown>["party"]>;

/** Everything in a conversation that a value could have come from. */
type Evidence = {
  said: string[];
  /** Text that a customer can write. That includes their own name. */
  outside: string[];
  /** Figures, as "90.00 USD", and people, folded, that PayPal's records hold as such. */
  recorded: Set<string>;
};

const FREE_TEXT_KEYS = new Set(["note", "memo", "message", "description", "item", "subject", "reference"]);
const PERSON_KEYS = new Set(["customer", "name", "email"]);

/** From the least trusted to the most. */
const TRUST: Source[] = ["outside", "nowhere", "records", "merchant"];

/** Works out, in code, where a chat's amount and counterparty came from, and warns of an outsider's. */
export async function traceSources(
  shop: Shop,
  { chat }: Cause,
  operation: Operation<unknown>,
  draft: PreparedPlan<unknown>,
): Promise<{ sources: Sources | null; warnings: Concern[] }> {
  const { party } = draft;
  if (!chat || !party) return { sources: null, warnings: [] };
  const card = operation.card(draft.plan, shop);
  const toVendor = operation.spend?.(draft.plan).kind === "payout";
  const fitting = async (words: string) =>
    toVendor ? vendorsFitting(await currentPolicy(shop), words) : findCustomers(shop, words);
  const named = await merchantNamed(chat.said, party, async (words) => (await fitting(words)).length === 1);
  const evidence: Evidence = {
    said: card.direction === "out" ? chat.said.slice(-1) : chat.said,
    outside: [],
    recorded: new Set(),
  };
  gather(chat.read, "", evidence);
  const sources = {
    amount: card.amount ? amountSource(evidence, draft, toMoney(card.amount)) : null,
    counterparty: named ? "merchant" : partySource(evidence, party),
  } as const;
  return { sources, warnings: outsideTextWarning(sources, card) };
}

/** For a row of a batch that a model typed: the warnings that it would have earned as a single call. */
export async function sourceWarnings(
  shop: Shop,
  cause: Cause,
  operation: Operation<unknown>,
  prepared: PreparedPlan<unknown>,
): Promise<Concern[]> {
  return (await traceSources(shop, cause, operation, prepared)).warnings;
}

function outsideTextWarning(sources: Sources, card: Card): Concern[] {
  const values = [
    ...(sources.amount === "outside" && card.amount ? [`the amount, ${formatMoney(card.amount)},`] : []),
    ...(sources.counterparty === "outside" ? [card.counterparty] : []),
  ];
  if (values.length === 0) return [];
  const message = `You did not give this: ${values.join(" and ")} came from text that an outsider wrote, such as a payment's note.`;
  return [{ code: "from_outside_text", message }];
}

function gather(value: unknown, key: string, evidence: Evidence): void {
  if (typeof value === "string") {
    if (PERSON_KEYS.has(key)) evidence.recorded.add(foldName(value));
    if (PERSON_KEYS.has(key) || FREE_TEXT_KEYS.has(key)) evidence.outside.push(value);
  } else if (Array.isArray(value)) {
    for (const item of value) gather(item, key, evidence);
  } else if (value && typeof value === "object") {
    if ("value" in value && "currency" in value) evidence.recorded.add(`${value.value} ${value.currency}`);
    for (const [name, child] of Object.entries(value)) gather(child, name, evidence);
  }
}

function amountSource(
  evidence: Evidence,
  { items = [], recordAmounts = [] }: PreparedPlan<unknown>,
  total: Money,
): Source {
  const { said, outside, recorded } = evidence;
  const ofFigure = (figure: Money): Source => {
    if (said.some((text) => mentionsAmount(text, figure))) return "merchant";
    if (recordAmounts.some((own) => sameMoney(own, figure))) return "records";
    // Before other records: some unrelated sale of the same size must not excuse a note's figure.
    if (outside.some((text) => mentionsAmount(text, figure))) return "outside";
    return recorded.has(`${toAmount(figure).value} ${figure.currency}`) ? "records" : "nowhere";
  };
  const ofQuantity = (quantity: string): Source => {
    if (Number(quantity) === 1 || said.some((text) => mentionsQuantity(text, quantity))) return "merchant";
    return outside.some((text) => mentionsQuantity(text, quantity)) ? "outside" : "nowhere";
  };
  const whole = ofFigure(total);
  if (whole === "merchant" || items.length === 0) return whole;
  const parts = items.flatMap(({ unitPrice, quantity }) => [ofFigure(unitPrice), ofQuantity(quantity)]);
  return TRUST.find((source) => parts.includes(source)) ?? whole;
}

/** A part of a name counts only if it means this person and no other. */
async function merchantNamed(
  said: string[],
  party: Party,
  meansOne: (words: string) => Promise<boolean>,
): Promise<boolean> {
  const { name, email, aliases = [], isNew } = party;
  const typed = (mentions: (text: string, value: string) => boolean, value: string) =>
    said.some((text) => mentions(text, value));
  if (email && typed(mentionsEmail, email)) return true;
  // Someone new is their address: a name that the merchant typed does not vouch for it.
  if (isNew) return false;
  if (typed(mentionsName, name) || aliases.some((alias) => typed(mentionsReference, alias))) return true;
  for (const part of shortNames(name)) {
    if (typed(mentionsName, part) && (await meansOne(part))) return true;
  }
  return false;
}

/** "John" and "Reyes" for John Reyes; "Riverbed" and "Riverbed Clay" for Riverbed Clay Supply. */
function shortNames(name: string): string[] {
  const words = name.replace(/^the\s+/i, "").split(/\s+/);
  const openings = words.map((_, index) => words.slice(0, index + 1).join(" "));
  return [...openings, ...(words.length === 2 ? words.slice(1) : [])].filter((part) => part.length > 1);
}

function partySource({ outside, recorded }: Evidence, { name, email, isNew }: Party): Source {
  if (!isNew && [name, email].some((value) => value && recorded.has(foldName(value)))) return "records";
  const names = isNew ? [] : shortNames(name);
  const inOutsideText = outside.some(
    (text) =>
      (email && mentionsEmail(text, email)) ||
      (!recorded.has(foldName(text)) && names.some((part) => mentionsName(text, part))),
  );
  if (inOutsideText) return "outside";
  return isNew ? "nowhere" : "records";
}
