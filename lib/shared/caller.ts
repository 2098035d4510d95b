import { fail } from "./problem";

/** Each role may do all that those before it may. */
export const ROLES = ["viewer", "agent", "approver", "owner"] as const;

export type Role = (typeof ROLES)[number];

/** Whoever holds a key. `id` tells callers apart; `name` is what cards and the log show. */
export type Caller = { id: string; name: string; role: Role };

/** PayPilot acting by itself: expiring a card, capturing an approved link. It can ask, never confirm. */
export const PAYPILOT: Caller = { id: "paypilot", name: "PayPilot", role: "agent" };

export function may(caller: Pick<Caller, "role">, role: Role): boolean {
  return ROLES.indexOf(caller.role) >= ROLES.indexOf(role);
}

export function requireRole(caller: Caller, role: Role): void {
  if (may(caller, role)) return;
  fail(
    "forbidden",
    `This needs a key with the ${role} role, and ${caller.name} has the ${caller.role} role.`,
  );
}
