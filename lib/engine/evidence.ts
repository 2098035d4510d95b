import type { OutsideText } from "@/db/schema";
import { findCustomers } from "../books/customers";
import { NO_POLICY, type Policy } from "../policy/document";
import { vendorsFitting } from "../policy/lookup";
import { currentPolicy } from "../policy/source";
import { foldName } from "../shared/names";
import { ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import type { Cause, Chat } from "./cause";
import { givenToKey, MOST_KEPT } from "./given-to-key";
import { Wording } from "./mentions";

/** Someone by their names and address, and the ids that point at them as surely. */
export type Person = Pick<OutsideText, "by" | "ids">;

export type Text = OutsideText & { wording: Wording; turn: number };

/** Everything that a model's values could have come from. */
export type Evidence = {
  /** Over MCP the merchant's words cannot be seen, and `said` is empty. */
  inChat: boolean;
  said: Wording[];
  /** Newest first. */
  texts: Text[];
  /** Some that the model was given are no longer kept. */
  incomplete: boolean;
  records: Chat["read"];
  policy: Policy;
  /** Whether the merchant has named this person and no other, from the message `since` on. */
  named(person: Person, since?: number): Promise<boolean>;
};

// One call may be a batch of many rows.
const gathered = new WeakMap<Cause, Promise<Evidence>>();

export function evidenceOf(shop: Shop, cause: Cause): Promise<Evidence> {
  const evidence = gathered.get(cause) ?? gather(shop, cause);
  gathered.set(cause, evidence);
  return evidence;
}

async function gather(shop: Shop, { chat, caller }: Cause): Promise<Evidence> {
  const texts = chat ? textsOf(chat) : (await givenToKey(shop, caller)).map((text) => ({ ...text, turn: 0 }));
  const said = chat?.said.map((message) => new Wording(message)) ?? [];
  // A draft needs no policy. Without its catalog and vendors there can only be more warnings.
  const policy = await currentPolicy(shop).catch((error) =>
    error instanceof ProblemError && error.code === "policy_unavailable" ? NO_POLICY : Promise.reject(error),
  );
  const counted = new Map<string, boolean>();
  // A vendor may also be a customer, and no tool takes one for the other.
  const meansOne = async (words: string, { by }: Person) => {
    const vendors = vendorsFitting(policy, words);
    if (vendors.some(({ email }) => by.includes(email))) return vendors.length === 1;
    if (!counted.has(words)) counted.set(words, (await findCustomers(shop, words)).length <= 1);
    return counted.get(words);
  };
  return {
    inChat: chat !== undefined,
    said,
    texts: texts.map((text) => ({ ...text, wording: new Wording(text.text) })).reverse(),
    incomplete: !chat && texts.length >= MOST_KEPT,
    records: chat?.read ?? [],
    policy,
    async named(person, since = 0) {
      const typed = (test: (message: Wording) => boolean) => said.slice(since).some(test);
      if (person.ids.some((id) => typed((message) => message.hasReference(id)))) return true;
      if (addressesOf(person).some((email) => typed((message) => message.hasEmail(email)))) return true;
      for (const name of namesOf(person).flatMap((whole) => [whole, ...shortNames(whole)])) {
        if (typed((message) => message.callsBy(name)) && (await meansOne(name, person))) return true;
      }
      return false;
    },
  };
}

function textsOf({ read, attached = [] }: Chat): Omit<Text, "wording">[] {
  return [
    ...read.flatMap(({ turn, texts }) => texts.map((text) => ({ ...text, turn }))),
    ...attached.map(({ turn, name, text }) => ({ text, kind: "sheet" as const, by: [name], ids: [], turn })),
  ].sort((a, b) => a.turn - b.turn);
}

const isAddress = (text: string) => text.includes("@") && !text.includes(" ");
const addressesOf = ({ by }: Person) => by.filter(isAddress);
export const namesOf = ({ by }: Person) => by.filter((text) => !isAddress(text));

/** "John" and "Reyes" for John Reyes; "Riverbed" and "Riverbed Clay" for Riverbed Clay Supply. */
export function shortNames(name: string): string[] {
  const words = name.replace(/^the\s+/i, "").split(/\s+/, 4);
  const openings = words.map((_, index) => words.slice(0, index + 1).join(" "));
  return [...openings, ...(words.length === 2 ? words.slice(1) : [])].filter((part) => part.length > 1);
}

/** A name is enough, since a card payer has no address and anyone can have two. */
export function samePersonAs(person: Person): (other: Person) => boolean {
  const marks = new Set([...person.by.map(foldName), ...person.ids]);
  return ({ by, ids }) => ids.some((id) => marks.has(id)) || by.some((each) => marks.has(foldName(each)));
}
