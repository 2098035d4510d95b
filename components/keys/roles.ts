import type { Role } from "@/lib/shared/caller";

export const ROLE_WORDS: Record<Role, { name: string; may: string }> = {
  viewer: { name: "Viewer", may: "Reads everything, and changes nothing." },
  agent: { name: "Agent", may: "Also asks, but never confirms. For a program or an MCP client." },
  approver: { name: "Approver", may: "Also confirms and cancels, which releases money." },
  owner: { name: "Owner", may: "Also sets the policy and the keys." },
};
