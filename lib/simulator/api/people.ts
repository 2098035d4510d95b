import { createHash } from "node:crypto";
import type { Party } from "../state";

/** One address always has the same account id, and all who pay by card share one. */
export function accountIdOf({ email, name, guest }: Party): string {
  if (guest) return "G4RDPAYERS2QX";
  const digest = createHash("sha256").update((email ?? name ?? "").toLowerCase());
  const alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
  return Array.from(digest.digest().subarray(0, 13), (byte) => alphabet[byte % alphabet.length]).join("");
}

export function splitName(name: string | undefined) {
  if (!name) return undefined;
  const [given_name, ...rest] = name.split(" ");
  return { given_name, surname: rest.join(" ") || undefined };
}

export function payerView(party: Party) {
  return {
    name: splitName(party.contact ?? party.name),
    email_address: party.email,
    payer_id: accountIdOf(party),
  };
}
