import { describe, expect, test } from "vitest";
import { keys, sessions } from "@/db/schema";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time";
import { followEvents, testServer } from "../support/server";

const OWNER = "owner-key";
const withOwner = () => testServer({ env: { PAYPILOT_API_KEY: OWNER } });
const cookieOf = ({ headers }) => ({ cookie: headers.get("set-cookie").split(";")[0] });

describe("named keys", () => {
  test("are shown once, stored hashed, and on the audit log", async () => {
    const { api, shop } = await withOwner();
    const { key } = (await api("/api/keys", { key: OWNER, body: { name: "Zoë B", role: "approver" } })).body;
    const signIn = await api("/api/session", { body: { key } });
    expect(signIn.body.caller).toEqual({ name: "Zoë B", role: "approver" });

    const { body: list } = await api("/api/keys", { key: OWNER });
    const { body: log } = await api("/api/audit", { key: OWNER });
    expect(list.keys.map(({ name }) => name)).toEqual(["API key", "Zoë B"]);
    expect(log.entries).toMatchObject([{ event: "key.added", actor: "API key" }]);
    const stored = await shop.store.read(async (q) => [
      await q.select().from(keys),
      await q.select().from(sessions),
    ]);
    for (const secret of [key, OWNER, cookieOf(signIn).cookie.split("=")[1]]) {
      expect(JSON.stringify([list, log, stored])).not.toContain(secret);
    }
  });

  test.each(["ana", "PayPilot", "api KEY"])("none can pass for another: %s", async (name) => {
    const { api, addKey } = await withOwner();
    await addKey("Ana", "viewer");
    expect((await api("/api/keys", { key: OWNER, body: { name, role: "owner" } })).status).toBe(409);
  });

  test("revoking one ends its requests, its browser, its code and its open page", async () => {
    const { url, api, addKey } = await withOwner();
    const key = await addKey("Ana B", "approver");
    const headers = cookieOf(await api("/api/session", { body: { key } }));
    const { code } = (await api("/api/session/code", { key, body: {} })).body;
    const page = await followEvents(url, headers);
    expect(page.status).toBe(200);

    expect((await api("/api/keys/Ana%20B", { key: OWNER, method: "DELETE" })).status).toBe(200);
    for (const attempt of [{ key }, { headers }, { body: { code } }]) {
      expect((await api("/api/session", attempt)).status).toBe(401);
    }
    await page.ended;
  });

  test("the first must be an owner's, and revoking the last does not open the door again", async () => {
    const { api } = await testServer();
    expect((await api("/api/keys", { body: { name: "Bot", role: "agent" } })).body.error.code).toBe(
      "owner_key_first",
    );
    const headers = cookieOf(await api("/api/keys", { body: { name: "Ana", role: "owner" } }));
    expect((await api("/api/session")).status).toBe(401);
    expect((await api("/api/keys/Ana", { headers, method: "DELETE" })).status).toBe(200);
    expect((await api("/api/session")).status).toBe(401);
  });
});

describe("a browser's sign-in", () => {
  test("is an HttpOnly cookie that does not hold the key, and is Secure over HTTPS", async () => {
    const { api } = await testServer({
      env: { PAYPILOT_API_KEY: OWNER, PAYPILOT_URL: "https://pay.shop.example" },
    });
    const reply = await api("/api/session", {
      body: { key: ` ${OWNER}\n` },
      headers: { origin: "https://pay.shop.example" },
    });
    expect(reply.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Strict; Secure$/);
    expect(reply.headers.get("set-cookie")).not.toContain(OWNER);
    const headers = { cookie: `other=1; ${cookieOf(reply).cookie}` };
    expect((await api("/api/session", { headers })).status).toBe(200);
  });

  test("ends at sign-out, and after thirty days", async () => {
    const { api, advance } = await withOwner();
    const signIn = async () => cookieOf(await api("/api/session", { body: { key: OWNER } }));
    const [left, stayed] = [await signIn(), await signIn()];
    await api("/api/session", { method: "DELETE", headers: left });
    expect((await api("/api/session", { headers: left })).status).toBe(401);
    expect((await api("/api/session", { headers: stayed })).status).toBe(200);
    advance(30 * DAY_MS);
    expect((await api("/api/session", { headers: stayed })).status).toBe(401);
  });
});

describe("a phone's code", () => {
  test("signs in one of those who race for it, and is no key itself", async () => {
    const { api, addKey } = await withOwner();
    await addKey("Ana", "approver");
    const { code, url } = (await api("/api/session/code", { key: OWNER, body: { name: "Ana" } })).body;
    expect(new URL(url).hash).toContain(code);
    expect((await api("/api/session", { key: code })).status).toBe(401);
    expect((await api("/api/session", { headers: { cookie: `paypilot_session=${code}` } })).status).toBe(401);

    const replies = await Promise.all(
      Array.from({ length: 5 }, () => api("/api/session", { body: { code } })),
    );
    expect(replies.filter(({ status }) => status === 200).map(({ body }) => body.caller.name)).toEqual([
      "Ana",
    ]);
  });

  test("lasts five minutes", async () => {
    const { api, advance } = await withOwner();
    const { code } = (await api("/api/session/code", { key: OWNER, body: {} })).body;
    advance(5 * MINUTE_MS);
    expect((await api("/api/session", { body: { code } })).status).toBe(401);
  });

  test("is made for another's key only by the owner", async () => {
    const { api, addKey } = await withOwner();
    const key = await addKey("Ana", "approver");
    expect((await api("/api/session/code", { key, body: { name: "API key" } })).status).toBe(403);
  });
});

describe("a link", () => {
  const signIn = async (api, { body: { code } }) => api("/api/session", { body: { code } });

  test("is ended by a new code for the same key, and not by one for another", async () => {
    const { api, addKey } = await withOwner();
    await addKey("Ana", "approver");
    const make = (name) => api("/api/session/code", { key: OWNER, body: { name } });
    const codes = [await make("Ana"), await make(), await make("Ana")];
    const statuses = await Promise.all(codes.map(async (made) => (await signIn(api, made)).status));
    expect(statuses).toEqual([401, 200, 200]);
  });

  test("invites a person once, within a week, and until it is replaced or they are revoked", async () => {
    const { api, advance } = await withOwner();
    const again = () => api("/api/keys/Dana/invitation", { key: OWNER, body: {} });
    const first = await api("/api/invitations", { key: OWNER, body: { name: "Dana", role: "approver" } });
    expect((await api("/api/session", { key: first.body.code })).status).toBe(401);
    const second = await again();
    expect((await signIn(api, first)).status).toBe(401);
    advance(6 * DAY_MS);
    expect((await signIn(api, second)).body.caller).toEqual({ name: "Dana", role: "approver" });
    expect((await signIn(api, second)).status).toBe(401);

    const old = await again();
    advance(7 * DAY_MS);
    expect((await signIn(api, old)).status).toBe(401);
    const last = await again();
    await api("/api/keys/Dana", { key: OWNER, method: "DELETE" });
    expect((await signIn(api, last)).status).toBe(401);
  });

  test("cannot be the first key, which would shut its maker out", async () => {
    const { api } = await testServer();
    const { body } = await api("/api/invitations", { body: { name: "Dana", role: "approver" } });
    expect(body.error.code).toBe("owner_key_first");
  });
});
