import { addKey, listKeys, logKeyChanges, type NamedKey, newKey, revokeKey } from "../../auth/keys";
import { openInvitations } from "../../auth/sessions";
import type { Runtime } from "../../server/runtime";
import { fail } from "../../shared/problem";
import { iso } from "../../shared/time";
import { signInHeaders } from "../cookie";
import { type KeysReply, type KeyView, keysReply, type NewKeyReply, newKeyReply } from "../replies";
import { route } from "../route";

export const keyRoutes = [
  route({
    method: "GET",
    path: "/api/keys",
    role: "owner",
    summary: "Lists the keys, revoked ones too, without the keys themselves.",
    reply: keysReply,
    handle: ({ runtime }) => allKeys(runtime),
  }),
  route({
    method: "POST",
    path: "/api/keys",
    role: "owner",
    summary: "Makes a named key. The first key of all must be an owner's, and signs its maker's browser in.",
    body: newKey,
    reply: newKeyReply,
    statuses: { 409: "`name_taken`" },
    async handle({ runtime, shop, caller, request, body }) {
      const first = await runtime.keyring.isKeyless();
      if (runtime.visitors || (first && runtime.exposed)) {
        fail("forbidden", "Anyone can reach this demo, and a key would shut the others out.");
      }
      if (first && body.role !== "owner") {
        fail("owner_key_first", "Once there is a key, nothing works without one. Make an owner's key first.");
      }
      const { key, row } = await shop.store.tx(async (q) => {
        const added = await addKey(q, body, { by: caller.name, at: shop.now() });
        await logKeyChanges(q, shop);
        return added;
      });
      const headers = first ? await signInHeaders(runtime, request, row.hash) : undefined;
      return Response.json({ ...viewOf(row), key } satisfies NewKeyReply, { headers });
    },
  }),
  route({
    method: "DELETE",
    path: "/api/keys/{name}",
    role: "owner",
    summary: "Revokes a named key at once, with every browser that it signed in.",
    reply: keysReply,
    statuses: { 404: "No named key in force has that name." },
    async handle({ runtime, shop, caller, params }) {
      await shop.store.tx(async (q) => {
        await revokeKey(q, params.name, { by: caller.name, at: shop.now() });
        await logKeyChanges(q, shop);
      });
      return allKeys(runtime);
    },
  }),
];

async function allKeys({ store, keyring, now }: Runtime): Promise<KeysReply> {
  const fromSettings = keyring.fromSettings.map(
    ({ name, role }): KeyView => ({ name, role, source: "settings" }),
  );
  const invitations = await store.read((q) => openInvitations(q, now()));
  const named = (await store.read(listKeys)).map((key) => viewOf(key, invitations.get(key.hash)));
  return { keys: [...fromSettings, ...named] };
}

function viewOf(
  { name, role, hint, createdAt, createdBy, revokedAt, suspendedAt }: NamedKey,
  invitedUntil?: number,
): KeyView {
  return {
    name,
    role,
    source: "named",
    hint: hint || undefined,
    invited_until: invitedUntil && revokedAt === null ? iso(invitedUntil) : undefined,
    created_at: iso(createdAt),
    created_by: createdBy,
    revoked_at: revokedAt === null ? undefined : iso(revokedAt),
    suspended: (revokedAt === null && suspendedAt !== null) || undefined,
  };
}
