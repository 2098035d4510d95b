import type { Draft } from "../actions/operation";
import { nameOf } from "../actions/operations/card-words";
import type { Person } from "../paypal/wire";

/** A draft's counterparty, with the ids and references that name them as surely as their name does. */
export function partyOf(
  person: Person,
  ...aliases: (string | undefined)[]
): NonNullable<Draft<unknown>["party"]> {
  return { name: nameOf(person), email: person.email, aliases: aliases.flatMap((alias) => alias ?? []) };
}
