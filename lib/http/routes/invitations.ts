import type { Queries } from "@/db/store";
import { appendEntry } from "../../audit/chain";
import { addKey, logKeyChanges, newKey } from "../../auth/keys";
import { issueLink, SESSION_LIFE_MS } from "../../auth/sessions";
import type { Caller } from "../../shared/caller";
import { fail } from "../../shared/problem";
import { iso } from "../../shared/time";
import type { Shop } from "../../shop";
import { type SignInCodeReply, signInCodeReply } from "../replies";
import { route } from "../route";

export const invitationRoutes = [
  route({
    method: "POST",
    path: "/api/invitations",
    role: "owner",
    summary: "Adds a person whose key nobody ever sees, and makes the single-use link that signs them in.",
    body: newKey,
    reply: signInCodeReply,
    statuses: { 409: "`name_taken`" },
    async handle({ runtime, shop, caller, body }) {
      if (runtime.visitors) fail("forbidden", "This demo has no keys.");
      if (await runtime.keyring.isKeyless())
        fail("owner_key_first", "Once anyone has a key, nothing works without one. Make your own first.");
      return shop.store.tx(async (q) => {
        const { row } = await addKey(q, { ...body, byLink: true }, { by: caller.name, at: shop.now() });
        await logKeyChanges(q, shop);
        return invite(q, shop, caller, row.name, row.hash);
      });
    },
  }),
  route({
    method: "POST",
    path: "/api/keys/{name}/invitation",
    role: "owner",
    summary: "Makes a new invitation for a key in force. Its earlier one stops working.",
    reply: signInCodeReply,
    statuses: { 404: "No key in force has that name." },
    async handle({ runtime, shop, caller, params: { name } }) {
      const holder =
        (await runtime.keyring.byName(name)) ?? fail("not_found", `No key in force is called "${name}".`);
      return shop.store.tx((q) => invite(q, shop, caller, holder.caller.name, holder.keyHash));
    },
  }),
];

async function invite(
  q: Queries,
  shop: Shop,
  caller: Caller,
  name: string,
  keyHash: string,
): Promise<SignInCodeReply> {
  const now = shop.now();
  const summary = `${caller.name} made a single-use invitation for "${name}".`;
  await appendEntry(q, shop, { event: "key.code_made", actor: caller.name, summary });
  const code = await issueLink(q, "invitation", keyHash, now);
  const url = `${shop.url}/approvals#invitation=${code}`;
  return { code, url, expires_at: iso(now + SESSION_LIFE_MS.invitation) };
}
