import { currentPolicy } from "@/lib/policy/source";
import { ProblemError } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";

/** The policy's name for each address. PayPal knows a payee only by the address. */
export async function vendorNames(shop: Shop): Promise<Map<string, string>> {
  try {
    return new Map((await currentPolicy(shop)).vendors.map(({ email, name }) => [email, name]));
  } catch (error) {
    // No figure depends on the policy, so one that cannot be read costs only the names.
    if (error instanceof ProblemError && error.code === "policy_unavailable") return new Map();
    throw error;
  }
}
