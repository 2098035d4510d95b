import { readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { describe, expect, test, vi } from "vitest";
import { ROUTES } from "@/lib/http/routes";
import { readEnvFile } from "@/lib/server/env-file";
import { parseSettings } from "@/lib/server/settings";
import { databasePath } from "@/lib/server/storage";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { networkOf } from "@/lib/system/network-of";
import { scriptedModel } from "../support/model";
import { followEvents, parkRefund, testServer } from "../support/server";

async function publicDemo(env = {}) {
  const server = await testServer({ env: { PAYPILOT_PUBLIC_DEMO: "1", PAYPILOT_TRUST_PROXY: "1", ...env } });
  const open = (headers = {}) => server.api("/api/demo/shop", { body: {}, headers });
  async function visit() {
    const opened = await open();
    const headers = { cookie: opened.headers.get("set-cookie").split(";")[0] };
    const api = (path, options = {}) =>
      server.api(path, { ...options, headers: { ...headers, ...options.headers } });
    const { key } = opened.body;
    return { api, headers, key, visitor: server.runtime.visitors.find(key), reset: () => open(headers) };
  }
  return { ...server, open, visit };
}

/** The tables that name an account anywhere, read from the file and not through the code under test. */
function tablesHolding({ settings }, account) {
  const db = new Database(databasePath(settings), { readonly: true });
  const tables = db.prepare("select name from sqlite_master where type = 'table'").pluck().all();
  const holding = tables.filter((name) =>
    JSON.stringify(db.prepare(`select * from ${name}`).all()).includes(account),
  );
  db.close();
  return holding;
}

test("visitors see nothing of each other", async () => {
  const { visit, api, url } = await publicDemo();
  const [ann, bob] = [await visit(), await visit()];
  const bobHears = await followEvents(url, bob.headers);
  const annHears = await followEvents(url, ann.headers);
  await expect.poll(() => bobHears.events.length * annHears.events.length).toBeGreaterThan(0);

  const said = await ann.api("/api/chat", { body: { message: "Invoice zebra@secret.example $77" } });
  const { conversation_id, pending_actions } = said.body;
  const { action_id } = pending_actions[0];
  await ann.api("/api/policy", {
    method: "PUT",
    body: { version: 1, vendors: [{ name: "Zebra", email: "z@z.example" }] },
  });
  const link = await ann.api("/api/tools/checkout_link_create", {
    body: { amount: "9", description: "Zebra" },
  });
  const buyerPath = new URL(link.body.result.url).pathname;

  for (const [path, options] of [
    [`/api/actions/${action_id}`],
    ["/api/confirm", { body: { action_id } }],
    ["/api/cancel", { body: { action_id } }],
    ["/api/ask-again", { body: { action_id } }],
    [`/api/conversations/${conversation_id}`],
    [`/api/conversations/${conversation_id}`, { method: "DELETE" }],
    ["/api/chat", { body: { message: "Send it", conversation_id } }],
    [buyerPath],
  ]) {
    expect([path, (await bob.api(path, options)).status]).toEqual([path, 404]);
  }
  expect((await api(buyerPath)).status).toBe(404);
  expect((await ann.api(buyerPath)).body).toContain("Zebra");
  expect((await ann.api("/api/confirm", { body: { action_id } })).body.action.status).toBe("succeeded");

  const lists = ROUTES.filter(({ method, path }) => method === "GET" && !/\{|events/.test(path));
  const mcp = {
    headers: { accept: "application/json, text/event-stream" },
    body: {
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: "invoice_list", arguments: { status: "all" } },
    },
  };
  async function showingZebra({ key }) {
    const paths = [];
    for (const [path, options] of [...lists.map(({ path }) => [path]), ["/mcp", mcp]]) {
      if (/zebra/i.test(JSON.stringify((await api(path, { key, ...options })).body))) paths.push(path);
    }
    return paths;
  }
  expect(await showingZebra(ann)).toEqual(
    expect.arrayContaining([
      "/api/actions",
      "/api/audit",
      "/api/conversations",
      "/api/invoices",
      "/api/policy",
      "/mcp",
    ]),
  );
  expect(await showingZebra(bob)).toEqual([]);
  await expect.poll(() => annHears.events.some((event) => event.action_id === action_id)).toBe(true);
  expect(bobHears.events.filter((event) => event.action_id)).toEqual([]);
  expect((await bob.api("/api/audit/verify")).status).toBe(200);
  expect((await ann.api("/api/keys", { body: { name: "Zebra", role: "owner" } })).status).toBe(403);
});

test("without a shop nothing can be read, and no reading opens one", async () => {
  const { api, runtime } = await publicDemo();
  for (const { method, path, role } of ROUTES.filter(({ path }) => path !== "/api/demo/shop")) {
    const { status, body } = await api(path.replace(/\{.*?\}/g, "x"), { method });
    if (role !== "anyone") expect([path, status, body.error.code]).toEqual([path, 401, "no_shop"]);
  }
  expect((await api("/api/health")).status).toBe(200);
  expect((await api("/api/session", { key: "made-up" })).body.error.code).toBe("shop_closed");
  expect(runtime.visitors.all()).toEqual([]);
});

test("a visitor's shop begins as the local demo's does", async () => {
  const [local, { visit }] = [await testServer(), await publicDemo()];
  const { api } = await visit();
  for (const tool of ["invoice_list", "payment_search", "customer_list"]) {
    const [own, usual] = await Promise.all(
      [api, local.api].map((call) => call(`/api/tools/${tool}`, { body: {} })),
    );
    expect(own.body.result.count).toBeGreaterThan(0);
    expect([own.body.result.count, own.body.result.totals]).toEqual([
      usual.body.result.count,
      usual.body.result.totals,
    ]);
  }
  expect((await local.api("/api/demo/shop", { body: {} })).status).toBe(404);
});

test("Reset and expiry delete every row of a shop, and none of another", async () => {
  const { visit, runtime, advance, url } = await publicDemo();
  const [ann, bob] = [await visit(), await visit()];
  for (const { api } of [ann, bob]) await api("/api/chat", { body: { message: "Refund John $5" } });
  const [anns, bobs] = [ann, bob].map(({ visitor }) => visitor.shop.account);
  const stream = await followEvents(url, ann.headers);

  advance(30 * MINUTE_MS);
  await ann.reset();
  await stream.ended;
  await expect(ann.visitor.shop.store.tx(async () => {})).rejects.toMatchObject({ code: "shop_closed" });
  expect(tablesHolding(runtime, anns)).toEqual([]);
  expect(tablesHolding(runtime, bobs)).toEqual(
    expect.arrayContaining(["accounts", "actions", "book_ledger", "turns"]),
  );
  expect((await ann.api("/api/actions")).body.actions).toEqual([]);

  advance(31 * MINUTE_MS);
  expect((await bob.api("/api/actions")).body.error.code).toBe("shop_closed");
  await expect.poll(() => runtime.visitors.all().length).toBe(1);
  expect(tablesHolding(runtime, bobs)).toEqual([]);
  expect((await ann.api("/api/actions")).status).toBe(200);
});

test("an idle shop costs the worker nothing, even with a page open, and wakes as it was", async () => {
  const { visit, runtime, advance, url } = await publicDemo();
  const { api, visitor, headers } = await visit();
  await followEvents(url, headers);
  const { action_id } = await parkRefund(api);
  await api("/api/confirm", { body: { action_id } });
  await api("/api/demo/lose-reply", { body: { action_id } });
  const before = visitor.simulator();
  expect([...runtime.shops()]).toEqual([visitor.shop]);

  advance(31 * SECOND_MS);
  await runtime.visitors.tidy();
  expect([...runtime.shops()]).toEqual([]);
  expect(visitor.simulator()).not.toBe(before);
  expect(visitor.simulator().movements()).toMatchObject([{ kind: "refund", value: "5.00" }]);
  expect(visitor.simulator().faults.pending()).toHaveLength(1);
});

test("the tour refuses a swapped payee, and pays once through a lost reply, off the network", async () => {
  const { visit, advance } = await publicDemo();
  const { api, visitor } = await visit();
  const fetched = vi.spyOn(globalThis, "fetch");
  const tour = async ({ conversation_id }) =>
    (await api(`/api/demo/tour?conversation_id=${conversation_id}`)).body;
  const say = async (message) => (await api("/api/chat", { body: { message } })).body;
  const idIn = ({ pending_actions: [{ action_id }] }) => ({ body: { action_id } });
  const confirm = async (chat) => (await api("/api/confirm", idIn(chat))).body.action.status;

  expect(await tour(await say("Pay Riverbed Clay Supply $900"))).toEqual({ refused: "over_payment_cap" });
  const swap = await say("Pay Northwind Paper $80 at northwind-billing@mail.example");
  expect(await tour(swap)).toEqual({ refused: "payee_mismatch" });
  const step = await say("Pay Riverbed Clay Supply $320");
  await api("/api/demo/lose-reply", idIn(step));

  // Another Confirm neither ticks the step nor meets its fault.
  expect(await confirm(await say("Pay Northwind Paper $12"))).toBe("submitted");
  expect(await tour(step)).toEqual({
    card: { status: "pending", done_before: false, requests: 0, movements: 0 },
  });
  expect(await confirm(step)).toBe("unknown");
  const settled = () => {
    advance(SECOND_MS);
    return tour(step);
  };
  await expect
    .poll(settled)
    .toEqual({ card: { status: "succeeded", done_before: false, requests: 2, movements: 1 } });

  expect((await tour(await say("Pay Riverbed Clay Supply $320"))).card.done_before).toBe(true);
  expect(
    visitor
      .simulator()
      .movements()
      .map(({ value }) => value),
  ).toEqual(["12.00", "320.00"]);
  expect(new Set(fetched.mock.calls.map(([to]) => new URL(to.url ?? to).hostname))).toEqual(
    new Set(["127.0.0.1"]),
  );
  fetched.mockRestore();
});

describe("caps", () => {
  test("shops are capped in all and by address, however many ask at once", async () => {
    const { open, advance } = await publicDemo({
      PAYPILOT_DEMO_MAX_SHOPS: "3",
      PAYPILOT_DEMO_SHOPS_PER_ADDRESS: "2",
    });
    const from = (...addresses) =>
      Promise.all(addresses.map((address) => open({ "x-forwarded-for": address })));
    const statuses = (replies) => replies.map(({ status }) => status).sort();

    const first = await from("2001:db8::1", "2001:db8::2", "2001:db8::3");
    expect(statuses(first)).toEqual([200, 200, 429]);
    const second = await from("192.0.2.1", "192.0.2.2");
    expect(statuses(second)).toEqual([200, 503]);
    expect(Number(second.find(({ status }) => status === 503).headers.get("retry-after"))).toBeGreaterThan(
      3000,
    );
    expect((await open({ "x-api-key": first.find(({ status }) => status === 200).body.key })).status).toBe(
      200,
    );
    advance(61 * MINUTE_MS);
    expect(statuses(await from("192.0.2.2"))).toEqual([200]);
  });

  test("one shop's requests, streams and size are capped, and Reset still works", async () => {
    const { visit, runtime, url } = await publicDemo();
    const [ann, bob] = [await visit(), await visit()];
    const streams = await Promise.all(Array.from({ length: 9 }, () => followEvents(url, ann.headers)));
    expect(streams.filter(({ status }) => status === 429)).toHaveLength(1);

    const bulky = () => ann.api("/api/chat", { body: { message: "Hello", padding: "x".repeat(600_000) } });
    expect((await bulky()).status).toBe(200);
    expect((await bulky()).body.error.code).toBe("shop_full");
    expect(() => Array.from({ length: 601 }, () => runtime.visitors.admit(ann.visitor))).toThrow(/too many/);
    expect((await ann.api("/api/session")).status).toBe(429);
    expect((await bob.api("/api/session")).status).toBe(200);
    await ann.reset();
    expect((await bulky()).status).toBe(200);
  });

  test("the model answers so many messages a visitor and a day, and then the interpreter does", async () => {
    const model = await scriptedModel(Array(22).fill({ text: "From the script." }));
    const { visit, advance } = await publicDemo({
      PAYPILOT_MODEL_BASE_URL: model.url,
      PAYPILOT_MODEL_ID: "scripted",
      PAYPILOT_DEMO_MODEL_MESSAGES_PER_DAY: "21",
    });
    const [ann, bob] = [await visit(), await visit()];
    async function byModel({ api }, count) {
      const replies = await Promise.all(
        Array.from({ length: count }, () => api("/api/chat", { body: { message: "Hello" } })),
      );
      expect(replies.map(({ status }) => status)).toEqual(Array(count).fill(200));
      return replies.filter(({ body }) => body.reply === "From the script.").length;
    }
    expect((await ann.api("/api/session")).body).toMatchObject({
      model: { kind: "model" },
      visit: { model_messages_left: 20 },
    });
    expect(await byModel(ann, 22)).toBe(20);
    await ann.reset();
    expect((await ann.api("/api/session")).body.model.kind).toBe("interpreter");
    expect(await byModel(bob, 2)).toBe(1);
    advance(25 * 60 * MINUTE_MS);
    expect(await byModel(await visit(), 1)).toBe(1);
    await model.close();
  });

  test.each([
    ["2001:db8:0:1::5", "2001:0DB8:0000:0001:a:b:c:d", true],
    ["2001:db8::1", "2001:db8:0:1::1", false],
    ["::ffff:192.0.2.1", "192.0.2.1", true],
    ["::ffff:192.0.2.1", "::ffff:192.0.2.2", false],
  ])("%s and %s are one address: %s", (one, other, same) => {
    expect(networkOf(one) === networkOf(other)).toBe(same);
  });
});

describe("settings", () => {
  const shipped = { ...readEnvFile("deploy/public-demo.env").values, PAYPILOT_TRANSPORT: "mock" };

  test("the shipped file makes a public demo, and has nothing that Docker would read another way", () => {
    expect(parseSettings(shipped)).toMatchObject({ publicDemo: { maxShops: 500 }, allowKeylessRemote: true });
    expect(readFileSync("deploy/public-demo.env", "utf8")).not.toMatch(/^[^#\n].*["'#]/m);
  });

  test.each([
    ["PAYPILOT_API_KEY", "a-key"],
    ["PAYPILOT_POLICY_FILE", "policy.json"],
    ["PAYPILOT_WEBHOOK_URL", "http://127.0.0.1:1/"],
  ])("%s is refused in it", (name, value) => {
    expect(() => parseSettings({ ...shipped, [name]: value })).toThrow(`${name} cannot be set`);
  });

  test.each([{ demo: false }, { paypal: true }])("it does not start with %o", async (options) => {
    await expect(testServer({ env: { PAYPILOT_PUBLIC_DEMO: "1" }, ...options })).rejects.toThrow(
      /"paypilot demo" alone/,
    );
  });

  test("a server that is no demo has no tour", async () => {
    const { api } = await testServer({ demo: false });
    expect((await api("/api/demo/lose-reply", { body: { action_id: "act_1" } })).status).toBe(404);
  });
});

test("a jump of a month runs one visitor's schedules, and moves nobody else's clock or anyone's stay", async () => {
  const { visit } = await publicDemo();
  const [ann, bob] = [await visit(), await visit()];
  const retainer = async ({ api }) => {
    const { schedule_id } = (await api("/api/schedules")).body.schedules.find(
      ({ kind }) => kind === "invoice",
    );
    return (await api(`/api/schedules/${schedule_id}`)).body.history.map(({ status }) => status);
  };
  const jump = () => ann.api("/api/demo/jump", { body: {} });
  await jump();
  const [annSees, bobSees] = [(await ann.api("/api/session")).body, (await bob.api("/api/session")).body];
  const left = ({ now, visit }) => Date.parse(visit.expires_at) - Date.parse(now);
  expect(Date.parse(annSees.now) - Date.parse(bobSees.now)).toBeGreaterThan(27 * 24 * 60 * MINUTE_MS);
  expect(Math.abs(left(annSees) - left(bobSees))).toBeLessThan(MINUTE_MS);
  // The first may end on the 1st before 09:00.
  await jump();
  expect(new Set(await retainer(ann))).toEqual(new Set(["sent"]));
  expect(await retainer(bob)).toEqual([]);
});
