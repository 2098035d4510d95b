import type { Locked } from "../../audit/chain";
import { withLock } from "../../audit/chain";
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
      return withLock(shop, async (tx) => {
        const { row } = await addKey(tx.q, { ...body, byLink: true }, { by: caller.name, at: shop.now() });
        await logKeyChanges(tx.q, shop);
        return invite(tx, shop, caller, row.name, row.hash);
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
      return withLock(shop, (tx) => invite(tx, shop, caller, holder.caller.name, holder.keyHash));
    },
  }),
];

async function invite(
  { q, log }: Locked,
  shop: Shop,
  caller: Caller,
  name: string,
  keyHash: string,
): Promise<SignInCodeReply> {
  const now = shop.now();
  const summary = `${caller.name} made a single-use invitation for "${name}".`;
  await log({ event: "key.code_made", actor: caller.name, summary });
  const code = await issueLink(q, "invitation", keyHash, now);
  const url = `${shop.url}/approvals#invitation=${code}`;
  return { code, url, expires_at: iso(now + SESSION_LIFE_MS.invitation) };
}
