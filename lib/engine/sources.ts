import type { Concern, Source, Sources } from "../shared/action";
import { formatMoney, type Money, toMoney } from "../shared/money";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import { type Cause, TRUST } from "./cause";
import { type Evidence, evidenceOf, samePersonAs, type Text } from "./evidence";
import { Wording } from "./mentions";
import type { Operation, Origins, PreparedPlan } from "./operation";
import {
  type Dealing,
  dealingOf,
  type Finding,
  findText,
  personOf,
  states,
  traceAmount,
  traceCopy,
  traceNote,
  traceParty,
  traceTracking,
} from "./trace";

const LEAST_TRUSTED_FIRST: Source[] = ["outside", "nowhere", "records", "merchant"];
const QUOTED_CHARS = 400;
const MOST_NAMED = 5;

const TOO_MUCH =
  "This key was given more of outsiders' text in the last hour than PayPilot keeps, so it cannot tell where this came from.";

/**
 * Works out, in code, where the values that a model chose came from, and warns of those that are an
 * outsider's or nobody's. Words only ever add a warning: nothing here releases anything.
 */
export async function traceSources(
  shop: Shop,
  cause: Cause,
  operation: Operation<unknown>,
  prepared: PreparedPlan<unknown>,
): Promise<{ sources: Sources | null; warnings: Concern[] }> {
  if (!TRUST[cause.channel].model) return { sources: null, warnings: [] };
  const evidence = await evidenceOf(shop, cause);
  const { party, copies = [], notes = [], tracking } = prepared;
  const card = operation.card(prepared.plan, shop);
  const amount = card.amount && toMoney(card.amount);
  const dealing = await dealingOf(evidence, prepared);

  const amounts = amount ? await traceAmount(evidence, prepared, dealing, amount) : [];
  const recipient = party && (await traceParty(evidence, party));
  const findings = [...amounts, ...(recipient ? [recipient] : [])];
  for (const email of copies) findings.push(await traceCopy(evidence, email, party));
  for (const note of notes) if (note) findings.push(await traceNote(evidence, note, prepared));
  if (tracking) findings.push(await traceTracking(evidence, tracking));
  const plea =
    amount && card.direction === "out" ? await ownNote(evidence, prepared, dealing, amount) : undefined;

  const outside = [
    ...fromOutside(findings.filter(({ source }) => source === "outside")),
    ...(plea ? [plea] : []),
    ...(evidence.incomplete ? [TOO_MUCH] : []),
  ];
  const madeUp = evidence.inChat ? findings.filter(({ source }) => source === "nowhere") : [];
  const warnings: Concern[] = [];
  if (outside.length > 0) warnings.push({ code: "from_outside_text", message: outside.join(" ") });
  if (madeUp.length > 0) {
    const untyped = `You did not type ${listOf(madeUp)}, and the records of this dealing do not hold ${madeUp.length > 1 ? "them" : "it"}.`;
    warnings.push({ code: "not_from_you", message: [untyped, ...fromOutside(madeUp)].join(" ") });
  }
  const ofAmount =
    LEAST_TRUSTED_FIRST.find((source) => amounts.some((each) => each.source === source)) ?? null;
  const sources = evidence.inChat && recipient ? { amount: ofAmount, counterparty: recipient.source } : null;
  return { sources, warnings };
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

/** "Refund me in full" holds no value to trace, so any note of whoever gets the money is shown. */
async function ownNote(evidence: Evidence, { party }: Origins, dealing: Dealing, amount: Money) {
  if (!party) return undefined;
  const isTheirs = samePersonAs(personOf(party));
  const isTheirNote = (text: Text) => text.kind === "note" && isTheirs(text);
  const first = await findText(evidence, isTheirNote);
  if (!first || states(evidence, evidence.said.length - 1, amount, dealing)) return undefined;
  // A harmless note must not hide the one beside it.
  const notes = new Set([first, ...evidence.texts.filter(isTheirNote)].map((text) => quote(text)));
  const unstated = evidence.inChat ? ", and your message does not state that amount" : "";
  return `${formatMoney(amount)} would go to ${party.name}, whose own words the model was given${unstated}: ${firstFew([...notes]).join("; ")}`;
}

/** One sentence for each text, with the values that it supplied. */
function fromOutside(findings: Finding[]): string[] {
  const texts = new Set(findings.flatMap(({ text }) => text ?? []));
  return [...texts].slice(0, MOST_NAMED).map((text) => {
    const supplied = findings.filter((finding) => finding.text === text);
    return `The model had ${listOf(supplied)} from ${whose(text)}: ${quote(text, supplied[0]?.shows)}`;
  });
}

function whose({ kind, by: [name] }: Text): string {
  if (kind === "sheet") return `the attached file ${name}`;
  return kind === "note" && name ? `what ${plainText(name)} wrote` : "text that an outsider can write";
}

/** Of a long text, the passage that shows the value, with what stands around it. */
function quote({ text }: Text, shows?: Finding["shows"]): string {
  const step = QUOTED_CHARS / 4;
  const starts = Array.from({ length: Math.ceil(text.length / step) }, (_, index) => index * step);
  const found = starts.find((at) => shows?.(new Wording(text.slice(at, at + 2 * step)))) ?? 0;
  const start = Math.max(0, Math.min(found - step, text.length - QUOTED_CHARS));
  const passage = plainText(text.slice(start, start + QUOTED_CHARS)).replace(/\s+/g, " ");
  return `“${start > 0 ? "…" : ""}${passage.trim()}${start + QUOTED_CHARS < text.length ? "…" : ""}”`;
}

function firstFew(all: string[]): string[] {
  return [
    ...all.slice(0, MOST_NAMED),
    ...(all.length > MOST_NAMED ? [`${all.length - MOST_NAMED} more`] : []),
  ];
}

const listOf = (findings: Finding[]) =>
  new Intl.ListFormat("en").format(firstFew([...new Set(findings.map(({ what }) => what))]));
