import type { Card } from "@/lib/shared/action";
import type { Person } from "@/lib/shared/paypal-records";
import { dayOf, formatDay } from "@/lib/shared/time";

// Wording that cards share.

export function nameOf({ name, email }: Person): string {
  return name ?? email ?? "an unnamed customer";
}

export function nameAndEmail(person: Person): string {
  return person.name && person.email ? `${person.name} <${person.email}>` : nameOf(person);
}

/** A card's lines, in the order written, without those that have nothing to say. */
export function linesOf(values: Record<string, string | false | undefined>): Card["lines"] {
  return Object.entries(values).flatMap(([label, value]) => (value ? { label, value } : []));
}

/** "Jan 24, 2027", or nothing where PayPal gave no time. */
export function dateOf(ms: number | undefined, timeZone: string): string | undefined {
  return ms === undefined ? undefined : formatDay(dayOf(ms, timeZone));
}

/** PayPal's reason code as an aside: " (pending review)". */
export function because(code: string | undefined): string {
  return code ? ` (${code.toLowerCase().replaceAll("_", " ")})` : "";
}
