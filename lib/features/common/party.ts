import type { PreparedPlan } from "@/lib/engine/operation";
import type { Person } from "@/lib/shared/paypal-records";
import { nameOf } from "./card-words";

/** A draft's counterparty, with the ids and references that name them as surely as their name does. */
export function partyOf(
  person: Person,
  ...aliases: (string | undefined)[]
): NonNullable<PreparedPlan<unknown>["party"]> {
  return { name: nameOf(person), email: person.email, aliases: aliases.flatMap((alias) => alias ?? []) };
}
