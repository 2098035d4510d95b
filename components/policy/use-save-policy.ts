import { useSWRConfig } from "swr";
import type { Policy } from "@/lib/policy/document";
import type { PolicyReply } from "@/lib/policy/replies";
import { api } from "../data/api";
import { POLICY_PATH } from "../data/use-policy";

/** Saves a policy that was made from `revision`. The server refuses if another edit came between. */
export function useSavePolicy() {
  const { mutate } = useSWRConfig();
  return async (policy: Policy, revision: string): Promise<void> => {
    const saved = await api<PolicyReply>(POLICY_PATH, {
      method: "PUT",
      body: policy,
      headers: { "if-match": revision },
    });
    await mutate(POLICY_PATH, saved, { revalidate: false });
  };
}
