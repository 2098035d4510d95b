import type { PolicyReply } from "@/lib/policy/replies";
import { useApi } from "./use-api";

export const POLICY_PATH = "/api/policy";

/** The policy's rules, for a part of the screen that only sometimes `needs` them. */
export function usePolicy(needs: boolean) {
  return useApi<PolicyReply>(needs ? POLICY_PATH : null, { on: ({ event }) => event.startsWith("policy") });
}
