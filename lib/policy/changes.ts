import { formatMoney } from "../shared/money";
import { type Policy, SPEND_KINDS } from "./document";

const LIMIT_NAMES: Record<string, string> = {
  max_per_payment: "cap per payment",
  max_per_24h: "cap per 24 hours",
  auto_approve_up_to: "limit without Confirm",
};

/** A policy as named settings, so that two can be compared line by line. */
function settingsOf(policy: Policy): Map<string, string> {
  const settings = new Map<string, string>();
  for (const kind of SPEND_KINDS) {
    for (const [name, figures] of Object.entries(policy[kind] ?? {})) {
      for (const [currency, value] of Object.entries(figures ?? {})) {
        settings.set(`${kind} ${LIMIT_NAMES[name]} in ${currency}`, formatMoney({ value, currency }));
      }
    }
  }
  for (const { name, email } of policy.vendors) settings.set(`vendor ${name}`, email);
  for (const { name, price } of policy.catalog) settings.set(`catalog item ${name}`, formatMoney(price));
  const { forbid_self_approval, ttl_seconds, two_approvers_above = {} } = policy.approvals ?? {};
  for (const [currency, value] of Object.entries(two_approvers_above)) {
    settings.set(`the most that one approver releases in ${currency}`, formatMoney({ value, currency }));
  }
  if (forbid_self_approval) settings.set("the rule on approving one's own request", "forbidden");
  if (ttl_seconds) settings.set("the life of a card", `${ttl_seconds} seconds`);
  return settings;
}

/** What differs between two policies, in words for the audit log. */
export function describeChanges(before: Policy, after: Policy): string[] {
  const [old, current] = [settingsOf(before), settingsOf(after)];
  return [...new Set([...old.keys(), ...current.keys()])].flatMap((name) => {
    const [was, is] = [old.get(name), current.get(name)];
    if (was === is) return [];
    if (was === undefined) return [`added ${name} (${is})`];
    return [is === undefined ? `removed ${name} (${was})` : `changed ${name} from ${was} to ${is}`];
  });
}
