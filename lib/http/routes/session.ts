import { eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema";
import { withLock } from "../../audit/chain";
import type { Holder } from "../../auth/keyring";
import { issueLink, SESSION_LIFE_MS, spendSession } from "../../auth/sessions";
import type { Runtime } from "../../server/runtime";
import { requireRole } from "../../shared/caller";
import { fail } from "../../shared/problem";
import { iso } from "../../shared/time";
import type { Access } from "../access";
import { cookieHeaders, readCookie, signInHeaders } from "../cookie";
import { type SessionReply, type SignInCodeReply, sessionReply, signInCodeReply } from "../replies";
import { openRoute, route } from "../route";

const token = z.string().trim().min(1).max(1000);

export const sessionRoutes = [
  route({
    method: "GET",
    path: "/api/session",
    role: "viewer",
    summary: "Says who is calling, and which account and model answer.",
    reply: sessionReply,
    handle: ({ runtime, shop, caller, visitor }) => describeSession(runtime, { shop, caller, visitor }),
  }),
  openRoute({
    method: "POST",
    path: "/api/session",
    summary:
      "Signs a browser in with a key, or the code of a sign-in link or an invitation, and sets an HttpOnly cookie.",
    body: z.union([z.object({ key: token }), z.object({ code: token })], "give a key or a code"),
    reply: sessionReply,
    statuses: { 401: "The key is wrong, or the code is used or too old." },
    async handle({ runtime, shop, request, address, body }) {
      const { caller, keyHash } =
        "key" in body
          ? await holderOfKey(runtime, body.key, address)
          : await holderOfCode(runtime, body.code);
      const headers = await signInHeaders(runtime, request, keyHash);
      return Response.json(await describeSession(runtime, { shop, caller }), { headers });
    },
  }),
  openRoute({
    method: "DELETE",
    path: "/api/session",
    summary: "Signs this browser out. A copy of its cookie stops working too.",
    async handle({ runtime: { store, now }, request }) {
      const session = readCookie(request);
      if (session) await store.tx((q) => spendSession(q, "cookie", session, now()));
      return Response.json({ signed_out: true }, { headers: cookieHeaders(request, "", 0) });
    },
  }),
  route({
    method: "POST",
    path: "/api/session/code",
    role: "viewer",
    summary:
      "Makes a code that signs one phone in as the caller or, for the owner, as the key named. That key's earlier code stops working.",
    body: z.object({ name: z.string().max(200).optional() }),
    reply: signInCodeReply,
    statuses: { 404: "No key in force has that name." },
    async handle({ runtime: { keyring, now }, shop, caller, body: { name = caller.name } }) {
      if (name !== caller.name) requireRole(caller, "owner");
      if (await keyring.isKeyless())
        fail("no_key_to_share", "There are no keys yet, so a phone needs no code.");
      const holder =
        (await keyring.byName(name)) ?? fail("not_found", `No key in force is called "${name}".`);
      const issuedAt = now();
      const code = await withLock(shop, async ({ q, log }) => {
        const summary = `${caller.name} made a single-use sign-in code for "${holder.caller.name}".`;
        await log({ event: "key.code_made", actor: caller.name, summary });
        return issueLink(q, "code", holder.keyHash, issuedAt);
      });
      const url = `${shop.url}/approvals#pass=${code}`;
      return { code, url, expires_at: iso(issuedAt + SESSION_LIFE_MS.code) } satisfies SignInCodeReply;
    },
  }),
];

async function holderOfKey({ keyring }: Runtime, key: string, address: string): Promise<Holder> {
  return (
    (await keyring.byKey(key, address)) ?? fail("unauthorized", "That key is wrong, or has been revoked.")
  );
}

async function holderOfCode({ store, keyring, now }: Runtime, code: string): Promise<Holder> {
  const keyHash = await store.tx(
    async (q) => (await spendSession(q, "code", code, now())) ?? spendSession(q, "invitation", code, now()),
  );
  const holder = keyHash && (await keyring.byHash(keyHash));
  return (
    holder || fail("unauthorized", "That link has been used, replaced or is too old. Ask for a new one.")
  );
}

async function describeSession(runtime: Runtime, { shop, caller, visitor }: Access): Promise<SessionReply> {
  const { settings, keyring, visitors, demo } = runtime;
  const model = visitor ? visitors?.modelFor(visitor) : runtime.model;
  const [account] = await shop.store.read((q) =>
    q.select().from(accounts).where(eq(accounts.id, shop.account)),
  );
  return {
    caller: { name: caller.name, role: caller.role },
    mode: shop.mode,
    model: {
      kind: model?.kind ?? "none",
      id: model?.id,
      missing: model?.kind === "model" ? undefined : settings.modelMissing,
    },
    currency: shop.currency,
    time_zone: shop.timeZone,
    now: iso(shop.now()),
    demo,
    public_demo: visitor !== undefined,
    visit: visitor && {
      // On the same clock as `now`.
      expires_at: iso(visitor.expiresAt + visitor.clock.aheadMs()),
      model_messages_left: settings.model && visitors?.modelAllowance(visitor),
    },
    paused: typeof account?.pausedSince === "number",
    keyless: await keyring.isKeyless(),
  };
}
