import { findCustomers } from "../books/customers";
import { withStandIns } from "../engine/example";
import { parametersOf } from "../engine/parameters";
import type { Tool } from "../engine/tool";
import type { ModelCall } from "../shared/chat";
import { editDistance } from "../shared/edit-distance";
import type { Shop } from "../shop";
import { TOOLS } from "../tools/registry";
import type { StoredTurn } from "./conversations";
import { briefingsOf, latestCalls } from "./history";

// What code can know to be wrong in a model's arguments, in any language. No figure is ever touched,
// and whatever is only doubtful is left for the gate to warn of.

const FIGURES = /amount|price|quantity|percent|discount|shipping|minimum/;
const STAND_IN =
  /^(n\/?a|none|null|undefined|omit(ted)?|unknown|string|not (given|provided|specified)|<.*>)$/i;
/** Free text that a model may copy from an example. */
const COPIED = /^(description|memo|note|reason|text)$/;
const LONG_ID = /\b[A-Z\d][A-Z\d-]{11,39}\b/gi;
/** Seventeen characters that turn from digit to letter more often than a shop's own numbers do. */
const PAYMENT_ID = /^(?=\d)(?=(?:.*\d[A-Z]){2})[A-Z\d]{17}$/;
const ANY_DATE = /\d|due|\b(?:by|before|until|late|now|in)\b|day|tomorrow|week|month|quarter|year/i;
const MOST_SLIPS = 2;

/** What the merchant typed, and in lower case all that the model has been told. */
type Heard = { typed: string; seen: string };

export function heardIn(turns: StoredTurn[]): Heard {
  const typed = turns.map(({ message }) => message).join("\n");
  return { typed, seen: `${typed}\n${JSON.stringify(turns.map(toldIn))}`.toLowerCase() };
}

export async function mend(shop: Shop, call: ModelCall, turns: StoredTurn[]) {
  const args = { ...call.arguments };
  const notes: string[] = [];
  const tool = TOOLS.find(({ name }) => name === call.name);
  if (!tool) return { args, notes };
  const heard = heardIn(turns);
  const { typed } = heard;
  const { properties = {}, required = [] } = parametersOf(tool);

  for (const [name, value] of Object.entries(call.arguments)) {
    if (typeof value !== "string" || !Object.hasOwn(properties, name) || FIGURES.test(name)) continue;
    const meant = name === "file" ? onlyFile(turns, heard) : miscopied(value, heard);
    if (meant && meant !== value && !isTakenBySibling(meant, call, turns)) {
      args[name] = meant;
      notes.push(`"${name}" was miscopied, and was read as ${meant}.`);
    } else if (!required.includes(name) && !properties[name]?.enum?.includes(value)) {
      const madeUp = isMadeUp(tool, name, value, heard) && (name !== "email" || (await isKnown(shop, call)));
      if (!madeUp && !(STAND_IN.test(value) && !typed.toLowerCase().includes(value.toLowerCase()))) continue;
      delete args[name];
      notes.push(`"${name}" was left out, since the merchant gave none.`);
    }
  }
  if ("payment" in properties && !args.payment && PAYMENT_ID.test(String(args.invoice))) {
    args.payment = args.invoice;
    delete args.invoice;
    notes.push('"invoice" held a payment\'s id, and was read as "payment".');
  }
  const email = "email" in properties && !args.email && addressAfter(args.customer, typed);
  if (email) {
    args.email = email;
    notes.push(`"email" was added, since the merchant gave ${email}.`);
  }
  return { args, notes };
}

/** "Ada Lin (ada@lin.example)". */
function addressAfter(name: unknown, typed: string): string | undefined {
  if (typeof name !== "string" || !name || name.includes("@") || !typed.includes(name)) return undefined;
  return /^ ?[(<]([^\s@()<>]+@[^\s@()<>]+)[)>]/.exec(typed.slice(typed.lastIndexOf(name) + name.length))?.[1];
}

/** A model gives a sheet's name for its id, or the example's. */
function onlyFile(turns: StoredTurn[], { typed }: Heard): string | undefined {
  const ids = new Set(turns.flatMap(({ briefing: { files = [] } }) => files.map(({ file_id }) => file_id)));
  return ids.size === 1 && !typed.includes("file_") ? [...ids][0] : undefined;
}

/** Another call of this tool has acted on that id, so this one is for another record. */
function isTakenBySibling(id: string, { name }: ModelCall, turns: StoredTurn[]): boolean {
  return turns
    .slice(-1)
    .flatMap(latestCalls)
    .some(
      (earlier) => earlier.name === name && earlier.action && JSON.stringify(earlier.arguments).includes(id),
    );
}

/** What the model was told in a turn, less the examples and our own complaints, which quote its mistakes. */
function toldIn(turn: StoredTurn): unknown {
  return [
    briefingsOf(turn).map(({ today, weekday, tools, examples, ...rest }) => rest),
    turn.steps.flatMap(({ results }) =>
      results.map(({ call }) => [call.result, call.action, call.error?.details]),
    ),
  ];
}

/** The one long id in `typed` of which `value` is a slip of the pen. */
function miscopied(value: string, { typed, seen }: Heard): string | undefined {
  if (value.match(LONG_ID)?.[0] !== value || new RegExp(`\\b${value}\\b`, "i").test(seen)) return undefined;
  // PayPal's ids mix letters and digits. A shop's own numbers run in series, where a neighbour is another record.
  const isRandom = (id: string) => (id.match(/\d[A-Z]|[A-Z]\d/gi) ?? []).length >= 2 && !inSeries(id, value);
  const near = [...new Set(typed.match(LONG_ID))].filter(
    (id) => isRandom(id) && editDistance(id.toUpperCase(), value.toUpperCase()) <= MOST_SLIPS,
  );
  return near.length === 1 ? near[0] : undefined;
}

const inSeries = (a: string, b: string) =>
  a.length === b.length && a.replace(/\d{1,3}$/, "") === b.replace(/\d{1,3}$/, "");

function isMadeUp(tool: Tool, name: string, value: string, { typed, seen }: Heard): boolean {
  const unseen = (part: string) => !seen.includes(part);
  const text = value.toLowerCase();
  if (!unseen(text)) return false;
  // By parts, since an address may be dictated, and "bill 88" written as "TF-88".
  if (name === "email") return text.split(/[^\p{L}\p{N}]+/u).some(unseen) || !/@| at /.test(seen);
  // Today's date, taken from the briefing, would quietly leave out every invoice that is due later.
  if (name === "due_by") return /\b(?:invoices|owes?|paid)\b/i.test(typed) && !ANY_DATE.test(typed);
  if (name === "file") return tool.name === "dispute_respond" && !/^evidence_/.test(text);
  if (name === "reference" || name === "deal") return (text.match(/\d+/g) ?? [text]).every(unseen);
  return COPIED.test(name) && tool.examples.some((example) => withStandIns(example).args[name] === value);
}

/** Whether the records have an address for whom the call names. For anyone else, the card warns of it. */
async function isKnown(shop: Shop, { arguments: { vendor, customer } }: ModelCall): Promise<boolean> {
  if (vendor) return true;
  if (typeof customer !== "string") return false;
  const known = await findCustomers(shop, customer.slice(0, 254)).catch(() => []);
  return customer.includes("@") || known.some(({ email }) => email);
}
