import { findCustomers } from "../books/customers";
import { withStandIns } from "../engine/example";
import { parametersOf } from "../engine/parameters";
import type { Tool } from "../engine/tool";
import type { ModelCall } from "../shared/chat";
import { editDistance } from "../shared/edit-distance";
import type { Shop } from "../shop";
import { TOOLS } from "../tools/registry";
import type { StoredTurn } from "./conversations";
import { briefingsOf } from "./history";

// What code can know to be wrong in a model's arguments, in any language. No figure is ever touched,
// and whatever is only doubtful is left for the gate to warn of.

const FIGURES = /amount|price|quantity|percent|discount|shipping|minimum/;
const STAND_IN =
  /^(n\/?a|none|null|undefined|omit(ted)?|unknown|string|not (given|provided|specified)|<.*>)$/i;
/** Free text that a model may copy from an example. */
const COPIED = /^(description|memo|note|reason|text)$/;
const LONG_ID = /\b[A-Z\d][A-Z\d-]{11,39}\b/gi;
const MOST_SLIPS = 2;

type Mended = { args: ModelCall["arguments"]; notes: string[] };

export async function mend(shop: Shop, call: ModelCall, turns: StoredTurn[]): Promise<Mended> {
  const tool = TOOLS.find(({ name }) => name === call.name);
  const mended: Mended = { args: { ...call.arguments }, notes: [] };
  if (!tool) return mended;
  const typed = turns.map(({ message }) => message).join("\n");
  const seen = `${typed}\n${JSON.stringify(turns.map(toldIn))}`.toLowerCase();
  const { properties = {}, required = [] } = parametersOf(tool);
  const [onlyFile] = [
    ...new Set(turns.flatMap(({ briefing }) => briefing.files?.map(({ file_id }) => file_id) ?? [])),
  ].filter((_, __, all) => all.length === 1);
  const used = JSON.stringify(turns.at(-1)?.steps.map(({ message }) => message.calls));

  for (const [name, value] of Object.entries(call.arguments)) {
    if (typeof value !== "string" || !properties[name] || FIGURES.test(name)) continue;
    if (name === "file") {
      // A model gives the sheet's name, or the example's id.
      if (!onlyFile || value === onlyFile || /file_/.test(typed)) continue;
      mended.args.file = onlyFile;
      mended.notes.push(`"file" was read as ${onlyFile}, the one that is attached.`);
      continue;
    }
    if (seen.includes(value.toLowerCase()) && !STAND_IN.test(value)) continue;
    const id = miscopied(value, typed);
    // An id that another call has right is not the one that this call means.
    if (id && !used.includes(id)) {
      mended.args[name] = id;
      mended.notes.push(`"${name}" was miscopied, and was read as ${id}.`);
    } else if (
      !required.includes(name) &&
      (STAND_IN.test(value)
        ? !properties[name].enum?.includes(value) && !typed.toLowerCase().includes(value.toLowerCase())
        : isMadeUp(tool, name, value, seen) && (name !== "email" || (await isKnown(shop, call))))
    ) {
      delete mended.args[name];
      mended.notes.push(`"${name}" was left out, since the merchant gave none.`);
    }
  }
  return mended;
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
function miscopied(value: string, typed: string): string | undefined {
  if (value.match(LONG_ID)?.[0] !== value) return undefined;
  // PayPal's ids mix letters and digits. A shop's own numbers run in series, where a neighbour is another record.
  const isRandom = (id: string) => (id.match(/\d[A-Z]|[A-Z]\d/gi) ?? []).length >= 2 && !inSeries(id, value);
  const near = [...new Set(typed.match(LONG_ID))].filter(
    (id) => isRandom(id) && editDistance(id.toUpperCase(), value.toUpperCase()) <= MOST_SLIPS,
  );
  return near.length === 1 ? near[0] : undefined;
}

const inSeries = (a: string, b: string) =>
  a.length === b.length && a.replace(/\d{1,3}$/, "") === b.replace(/\d{1,3}$/, "");

function isMadeUp(tool: Tool, name: string, value: string, seen: string): boolean {
  const unseen = (part: string) => !seen.includes(part);
  const text = value.toLowerCase();
  // By parts, since an address may be dictated, and "bill 88" written as "TF-88".
  if (name === "email") return text.split(/[^\p{L}\p{N}]+/u).some(unseen) || !/@| at /.test(seen);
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
