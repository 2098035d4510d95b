import { itemsFitting } from "../policy/lookup";
import type { Source } from "../shared/action";
import { formatMoney, type Money, sameMoney, toMoney } from "../shared/money";
import { type Evidence, namesOf, type Person, samePersonAs, shortNames, type Text } from "./evidence";
import { Wording } from "./mentions";
import type { Origins } from "./operation";
import { worksOutTo } from "./wording/totals";

/** Where one value came from. `what` names it in a sentence, and `shows` finds it within `text`. */
export type Finding = { what: string; source: Source; text?: Text; shows?: Test };

type Test = (wording: Wording) => boolean;

type Party = NonNullable<Origins["party"]>;

export const personOf = ({ name, email, aliases = [] }: Party): Person => ({
  by: email ? [name, email] : [name],
  ids: aliases,
});

/** The newest text that fits and still counts: one of an earlier turn ends once its author is named. */
export async function findText({ texts, named }: Evidence, fits: (text: Text) => boolean) {
  for (const text of texts) {
    if (fits(text) && (text.kind === "sheet" || !(await named(text, text.turn + 1)))) return text;
  }
  return undefined;
}

async function untyped(
  evidence: Evidence,
  what: string,
  shows: Test,
  otherwise: Source = "nowhere",
): Promise<Finding> {
  const text = await findText(evidence, ({ wording }) => shows(wording));
  if (text) return { what, source: "outside", text, shows };
  // A text that no longer counts still says where an unexplained value came from.
  const lapsed = otherwise === "nowhere" ? evidence.texts.find(({ wording }) => shows(wording)) : undefined;
  return { what, source: otherwise, text: lapsed, shows };
}

const trace = async (evidence: Evidence, what: string, shows: Test, otherwise?: Source): Promise<Finding> =>
  evidence.said.some(shows) ? { what, source: "merchant" } : untyped(evidence, what, shows, otherwise);

/** The records of one dealing: those behind the plan, and what the model read of a person whom the merchant named. */
export type Dealing = { own: Money[]; read: Money[] };

export async function dealingOf(
  evidence: Evidence,
  { party, recordAmounts = [] }: Origins,
): Promise<Dealing> {
  const rows = party ? evidence.records.filter(samePersonAs(personOf(party))) : evidence.records;
  const read: Money[] = [];
  for (const row of rows) if (await evidence.named(row)) read.push(...row.amounts.map(toMoney));
  return { own: recordAmounts, read };
}

/** Whether the merchant's message of this index gives the amount, as a figure, a share or a total. */
export function states(
  { said, policy }: Evidence,
  index: number,
  amount: Money,
  { own, read }: Dealing,
): boolean {
  const message = said[index];
  if (!message) return false;
  if (message.hasAmount(amount)) return true;
  const prices = policy.catalog
    .filter(({ name }) => namesItem(message, name))
    .map(({ price }) => toMoney(price));
  return worksOutTo(message, amount, { records: [...own, ...read], previous: said[index - 1], prices });
}

/** "Two mugs" names "Stoneware mug". */
function namesItem(message: Wording, item: string): boolean {
  const noun = item.slice(item.lastIndexOf(" ") + 1);
  return [noun, `${noun}s`, `${noun}es`].some((form) => message.hasName(form));
}

/** One finding if the total is accounted for, and else one for each part that it was worked out from. */
export async function traceAmount(
  evidence: Evidence,
  origins: Origins,
  dealing: Dealing,
  total: Money,
): Promise<Finding[]> {
  const { said, policy, inChat } = evidence;
  const ofAmount = async (label: string, amount: Money, listed: Money[] = []): Promise<Finding> => {
    const what = `the ${label} ${formatMoney(amount)}`;
    const among = (amounts: Money[]) => amounts.some((each) => sameMoney(each, amount));
    const shows: Test = (wording) => wording.hasAmount(amount);
    if (said.some(shows)) return { what, source: "merchant" };
    if (among([...dealing.own, ...listed])) return { what, source: "records" };
    if (said.some((_, index) => states(evidence, index, amount, dealing)))
      return { what, source: "merchant" };
    // Before what was read: a payment of a cent must not vouch for the cent in its own note.
    return untyped(evidence, what, shows, among(dealing.read) ? "records" : "nowhere");
  };
  const { items = [], extras = [] } = origins;
  const whole = await ofAmount("amount", total);
  if (items.length + extras.length === 0 || whole.source === "merchant" || whole.source === "records")
    return [whole];

  const parts: Finding[] = [];
  for (const { name = "", quantity, unitPrice } of items) {
    const listed = itemsFitting(policy, name).map(({ price }) => toMoney(price));
    parts.push(await ofAmount(sameMoney(unitPrice, total) ? "amount" : "price", unitPrice, listed));
    // Over MCP, any "2" in any note would pass for its source.
    if (Number(quantity) !== 1 && inChat)
      parts.push(
        await trace(evidence, `the quantity ${quantity}`, (wording) => wording.hasQuantity(quantity)),
      );
  }
  for (const extra of extras) {
    if ("amount" in extra) parts.push(await ofAmount(extra.label, extra.amount));
    else {
      const what = `the ${extra.label} of ${extra.percent}%`;
      const bare = said.some((message) => message.hasQuantity(extra.percent));
      parts.push(
        bare
          ? { what, source: "merchant" }
          : await trace(evidence, what, (wording) => wording.hasPercent(extra.percent)),
      );
    }
  }
  // A total from a note can be split into parts that the note does not show.
  return whole.source === "outside" && parts.some(({ source }) => source === "nowhere") ? [whole] : parts;
}

export async function traceParty(evidence: Evidence, party: Party): Promise<Finding> {
  const { name, email, isNew } = party;
  const address = email && `the address ${email}`;
  // Someone new is their address: a name that the merchant typed does not vouch for it.
  if (address && isNew) return trace(evidence, address, (wording) => wording.hasEmail(email));
  const person = personOf(party);
  if (await evidence.named(person)) return { what: name, source: "merchant" };
  // A field that holds only their name or address, as a report's row does, asks for nothing.
  const isLabel = ({ kind, text }: Text) => kind === "other" && person.by.includes(text);
  const hasAddress: Test = (wording) => email !== undefined && wording.hasEmail(email);
  const giving = await findText(evidence, (each) => hasAddress(each.wording) && !isLabel(each));
  if (address && giving) return { what: address, source: "outside", text: giving, shows: hasAddress };

  const isTheirs = samePersonAs(person);
  const short = namesOf(person).flatMap(shortNames);
  // A namesake that the merchant typed still did not come from a note.
  const typed = evidence.said.some((message) => [name, ...short].some((each) => message.hasName(each)));
  const shows: Test = (wording) => wording.hasName(name) || short.some((each) => wording.hasProperName(each));
  const asksFor = ({ kind, wording }: Text) =>
    kind === "other"
      ? wording.hasName(name)
      : shows(wording) || person.ids.some((id) => wording.hasReference(id));
  const text = typed
    ? undefined
    : await findText(evidence, (each) => asksFor(each) && !isTheirs(each) && !isLabel(each));
  return { what: `the recipient ${name}`, source: text ? "outside" : "records", text, shows };
}

export async function traceCopy(
  evidence: Evidence,
  email: string,
  party: Party | undefined,
): Promise<Finding> {
  const what = `the copy to ${email}`;
  const finding = await trace(evidence, what, (wording) => wording.hasEmail(email));
  if (finding.source !== "nowhere") return finding;
  if (email === party?.email) return { what, source: "records" };
  const vendors = evidence.policy.vendors.map((vendor) => ({ by: [vendor.name, vendor.email], ids: [] }));
  for (const holder of [...evidence.records, ...vendors]) {
    if (holder.by.includes(email) && (await evidence.named(holder))) return { what, source: "records" };
  }
  return finding;
}

/** Only an outsider's counts against it: a model may well have a number from elsewhere. */
export function traceTracking(evidence: Evidence, number: string): Promise<Finding> {
  return trace(evidence, `the tracking number ${number}`, (wording) => wording.hasCode(number), "records");
}

const PHRASE_WORDS = 4;

function phrasesOf({ words }: Wording): string[] {
  // A script without spaces is compared by its characters.
  const units = words.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|\S+/gu) ?? [];
  return units.slice(PHRASE_WORDS - 1).map((_, index) => units.slice(index, index + PHRASE_WORDS).join(" "));
}

const phrasesIn = new WeakMap<Wording, Set<string>>();

function hasPhrase(wording: Wording, phrase: string): boolean {
  const phrases = phrasesIn.get(wording) ?? new Set(phrasesOf(wording));
  phrasesIn.set(wording, phrases);
  return phrases.has(phrase);
}

/** A model words a note freely. It is an outsider's if it passes on their link or number, or copies their sentence. */
export async function traceNote(evidence: Evidence, note: string, { party }: Origins): Promise<Finding> {
  const [what, wording] = ["the note's wording", new Wording(note)];
  const own = new Wording(party ? [party.email, ...(party.aliases ?? [])].join(" ") : "").contacts;
  const contacts = [...wording.contacts].filter(
    (contact) => !own.has(contact) && !evidence.said.some((message) => message.hasCode(contact)),
  );
  const phrases = phrasesOf(wording);
  const fresh = phrases.filter((phrase) => !evidence.said.some((message) => hasPhrase(message, phrase)));
  const shows: Test = (other) => {
    if (contacts.some((contact) => other.contacts.has(contact))) return true;
    const shared = fresh.filter((phrase) => hasPhrase(other, phrase)).length;
    return shared >= PHRASE_WORDS || shared * 2 > phrases.length;
  };
  // An item's name or an order's number belongs in a note.
  const text = await findText(evidence, (each) => each.kind !== "other" && shows(each.wording));
  return { what, source: text ? "outside" : "records", text, shows };
}
