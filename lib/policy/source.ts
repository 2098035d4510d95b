import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { eq, sql } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { policies } from "@/db/schema";
import type { Queries } from "@/db/store";
import { withLock } from "../audit/chain";
import { type Caller, requireRole } from "../shared/caller";
import { foldName } from "../shared/names";
import { fail, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { readOnce } from "../shop/shared-reads";
import { describeChanges } from "./changes";
import { NO_POLICY, type Policy } from "./document";
import { checkNewPolicy, checkPolicy, parsePolicyFile } from "./parse";

export type PolicyInForce = {
  policy: Policy;
  /** When each address was entered on the Policy page. Those in a file are trusted at once. */
  addressedAt: Record<string, number>;
};

const selectPolicy = prepared((q, { account }: Slots<{ account: string }>) =>
  q
    .select({ document: policies.document, addressedAt: sql<string>`${policies.addressedAt}` })
    .from(policies)
    .where(eq(policies.account, account)),
);

/** The policy as it stands now. If that cannot be known, nothing is allowed: `policy_unavailable`. */
export async function readPolicy(
  q: Queries,
  shop: Pick<Shop, "account" | "policyFile">,
): Promise<PolicyInForce> {
  if (shop.policyFile) return { policy: readPolicyFile(shop.policyFile), addressedAt: {} };
  const [row] = await selectPolicy(q, { account: shop.account });
  if (!row) return { policy: NO_POLICY, addressedAt: {} };
  const policy = orUnavailable("The stored policy", () =>
    parsedOnce(row.document, () => checkPolicy(JSON.parse(row.document))),
  );
  if (lastTimes?.text !== row.addressedAt)
    lastTimes = { text: row.addressedAt, times: JSON.parse(row.addressedAt) };
  return { policy, addressedAt: lastTimes.times };
}

/** For a tool that needs the vendors or the catalog to make its plan. */
export async function currentPolicy(shop: Shop): Promise<Policy> {
  return (await readOnce(shop, "policy", () => shop.store.read((q) => readPolicy(q, shop)))).policy;
}

export function readPolicyFile(path: string): Policy {
  return orUnavailable(`The policy file ${path}`, () => {
    const bytes = readFileSync(path);
    return parsedOnce(`file ${bytes.toString("latin1")}`, () => parsePolicyFile(bytes));
  });
}

let lastTimes: { text: string; times: PolicyInForce["addressedAt"] } | undefined;
let lastParsed: { source: string; policy: Policy } | undefined;

/** It is read for every row of a batch, and checking thousands of vendors each time would be most of the work. */
function parsedOnce(source: string, parse: () => Policy): Policy {
  if (lastParsed?.source !== source) lastParsed = { source, policy: parse() };
  return lastParsed.policy;
}

function orUnavailable(what: string, read: () => Policy): Policy {
  try {
    return read();
  } catch (cause) {
    const mistake = cause instanceof ProblemError;
    const why = mistake ? `has a mistake at ${cause.message}` : `cannot be read (${reasonOf(cause)}).`;
    const message = `${what} ${why} Nothing is approved until it is mended.`;
    throw new ProblemError("policy_unavailable", message, {
      cause,
      details: mistake ? cause.details : undefined,
    });
  }
}

function reasonOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === "ENOENT" ? "there is no such file" : (code ?? message);
}

export function revisionOf(policy: Policy): string {
  return createHash("sha256").update(JSON.stringify(policy)).digest("hex").slice(0, 16);
}

/** Replaces the stored policy. Only the owner can, and no tool leads here. */
export async function savePolicy(
  shop: Pick<Shop, "account" | "policyFile" | "store" | "secret" | "now">,
  caller: Caller,
  document: unknown,
  { trustAddresses, revision }: { trustAddresses?: boolean; revision?: string } = {},
): Promise<Policy> {
  requireRole(caller, "owner");
  if (shop.policyFile)
    fail("policy_from_file", "PAYPILOT_POLICY_FILE is set, so the policy is changed in that file.");
  const policy = checkNewPolicy(document);
  await withLock(shop, async ({ q, log }) => {
    const before = await readPolicy(q, shop).catch((error): PolicyInForce => {
      // A stored policy that no longer reads must still be replaceable.
      if (error.code !== "policy_unavailable") throw error;
      return { policy: NO_POLICY, addressedAt: {} };
    });
    if (revision && revision !== revisionOf(before.policy)) {
      fail("policy_changed", "Someone else has changed the policy since you opened it. Look at it again.");
    }
    const row = {
      document: JSON.stringify(policy),
      addressedAt: trustAddresses ? {} : addressTimes(before, policy, shop.now()),
    };
    await q
      .insert(policies)
      .values({ account: shop.account, ...row })
      .onConflictDoUpdate({ target: policies.account, set: row });
    const changes = describeChanges(before.policy, policy).join("; ") || "saved it unchanged";
    const summary = `${caller.name} edited the policy: ${changes}.`;
    await log({ event: "policy.changed", actor: caller.name, summary, details: { policy } });
  });
  return policy;
}

function addressTimes(before: PolicyInForce, after: Policy, now: number): Record<string, number> {
  const pair = ({ name, email }: Policy["vendors"][number]) => `${foldName(name)} ${email}`;
  const known = new Set(before.policy.vendors.map(pair));
  const times: Record<string, number> = {};
  for (const vendor of after.vendors) {
    const since = known.has(pair(vendor)) ? before.addressedAt[vendor.email] : now;
    if (since !== undefined) times[vendor.email] = Math.max(since, times[vendor.email] ?? since);
  }
  return times;
}
