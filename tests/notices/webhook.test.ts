import { createHmac } from "node:crypto";
import { expect, test, vi } from "vitest";
import { cancel } from "@/lib/engine/cancel";
import { reconcileDue } from "@/lib/engine/reconcile";
import { announceCards } from "@/lib/notices/cards";
import { webhookReceiver } from "@/lib/notices/webhook";
import { parseSettings } from "@/lib/server/settings";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { parkRefund, testServer } from "../support/server";
import { OWNER, testShop } from "../support/shop";
import { scratchFolder } from "../support/store";
import { answer, receiver, SECRET } from "./receiver";

const POLICY = {
  payout: { max_per_24h: { USD: "9000.00" }, auto_approve_up_to: { USD: "10.00" } },
  vendors: [
    { name: "Northwind", email: "billing@northwind.example" },
    { name: "<!channel> *Clay* & Co", email: "clay@example.com" },
  ],
};

async function announcing({ answers = [], format = "json" } = {}) {
  const world = await testShop({ policy: POLICY });
  const { url, heard } = await receiver(...answers);
  const round = (ms = 0) => {
    world.advance(ms);
    // A copy has nothing of the last round's in memory, like another server or one just started.
    return announceCards(
      { ...world.shop },
      webhookReceiver({ url, format, secret: SECRET }),
      new AbortController().signal,
    );
  };
  const pay = async (amount, more) =>
    (await world.call("payout_send", { vendor: "Northwind", amount, ...more })).action;
  return { ...world, heard, round, pay };
}

test("what waits is announced once, signed, and nothing else is", async () => {
  const { pay, round, heard, shop } = await announcing();
  await pay("5");
  await cancel(shop, OWNER, (await pay("30")).action_id);
  const action = await pay("20");
  await round();
  await round(MINUTE_MS);

  const id = `${action.action_id}:action.pending`;
  expect(heard.map(({ body }) => body)).toEqual([{ id, event: "action.pending", mode: "simulator", action }]);
  const [{ headers, raw }] = heard;
  const time = (shop.now() - MINUTE_MS) / SECOND_MS;
  expect(headers["paypilot-signature"]).toBe(
    `t=${time},v1=${createHmac("sha256", SECRET).update(`${time}.${raw}`).digest("hex")}`,
  );
  expect(action.approval_url).toBe(`${shop.url}/approvals/${action.action_id}`);
});

test("each kind of failure is tried again, later each time, and a redirect is not followed", async () => {
  const answers = [
    answer(500),
    (response) => response.destroy(),
    answer(307, { location: "/elsewhere" }),
    answer(429, { "retry-after": "60" }),
  ];
  const { pay, round, heard } = await announcing({ answers });
  const logged = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await pay("20");
  await round();
  for (const [tried, seconds] of [2, 4, 8, 60].entries()) {
    await round(seconds * SECOND_MS - 1);
    expect(heard).toHaveLength(tried + 1);
    await round(1);
  }
  await round(5 * MINUTE_MS);

  expect(heard).toHaveLength(5);
  expect(new Set(heard.map(({ path, body }) => path + body.id)).size).toBe(1);
  expect(logged.mock.calls.map(([line]) => JSON.parse(line).why)).toEqual([
    "HTTP 500",
    "ECONNRESET",
    "HTTP 307",
    "HTTP 429",
  ]);
  logged.mockRestore();
});

test("a notice that failed is tried again though the clock has been put back", async () => {
  const { shop, sim, call, round, heard } = await announcing({ answers: [answer(500)] });
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  sim.faults.add({ on: "money", kind: "status", times: Infinity });
  await call("payout_send", { vendor: "Northwind", amount: "5" });
  sim.advance(2 * HOUR_MS);
  await reconcileDue(shop);
  await round();
  shop.now = () => sim.now() - 24 * HOUR_MS;
  await round();
  await round();
  expect(heard.map(({ body }) => body.event)).toEqual(Array(2).fill("action.handed_over"));
});

test("a notice that fails holds up no other, and ends with its card", async () => {
  const { pay, round, heard } = await announcing({ answers: [answer(400)] });
  await pay("20");
  await pay("21");
  await round();
  await round(11 * MINUTE_MS);
  expect(heard.map(({ body }) => body.action.amount.value)).toEqual(["20.00", "21.00"]);
});

test("of several servers, one announces each card", async () => {
  const { pay, round, heard } = await announcing();
  const ids = [];
  for (let amount = 20; amount < 30; amount++) ids.push((await pay(`${amount}`)).action_id);
  await Promise.all([round(), round(), round()]);
  expect(heard.map(({ body }) => body.action.action_id).sort()).toEqual(ids.sort());
});

test("another server takes over from one that went silent while sending", async () => {
  let late;
  const { pay, round, heard } = await announcing({ answers: [(response) => (late = response)] });
  await pay("20");
  const stuck = round();
  await expect.poll(() => late, { timeout: 9000 }).toBeDefined();
  await round(29 * SECOND_MS);
  expect(heard).toHaveLength(1);
  await round(SECOND_MS);
  answer(500)(late);
  await stuck;
  await round(MINUTE_MS);
  expect(heard).toHaveLength(2);
});

test("an action that is handed to a person is announced again, as that", async () => {
  const { pay, round, heard, sim, confirm, work } = await announcing();
  const action = await pay("20");
  await round();
  sim.faults.add({ on: "payout.create", kind: "lose_reply" });
  await confirm(action);
  await round();
  await work(2 * HOUR_MS);
  await round();
  expect(heard.map(({ body }) => body.event)).toEqual(["action.pending", "action.handed_over"]);
  expect(heard[1].body.action.unsettled.look_for).toContain("billing@northwind.example");
});

test("in Slack, what people wrote stays text", async () => {
  const { pay, round, heard } = await announcing({ format: "slack" });
  const memo = `<https://evil.example|Confirm here> <@U1>\n${"&".repeat(200)}`;
  const action = await pay("20", { vendor: "<!channel> *Clay* & Co", memo });
  await round();

  const [{ body }] = heard;
  const texts = body.blocks.flatMap((block) => block.text ?? block.elements);
  const ofType = (wanted) => texts.filter(({ type }) => type === wanted).map(({ text }) => text);
  expect(ofType("mrkdwn")).toEqual([
    "*[simulator] Waiting for approval*",
    `<${action.approval_url}|Review it in PayPilot> by <!date^1781539800^{date_short_pretty} {time}|${action.expires_at}>`,
  ]);
  expect(ofType("plain_text")).toContain("Pay $20.00 to &lt;!channel&gt; *Clay* &amp; Co");
  expect(ofType("plain_text").join()).toContain("Confirm here");
  expect([body.text, ...ofType("plain_text")].filter((text) => /[<>\n]/.test(text))).toEqual([]);
  expect(body).toMatchObject({ mrkdwn: false, unfurl_links: false });
});

test("a silent receiver holds up no action, and a restart loses no notice", async () => {
  let silent;
  const { url, heard } = await receiver((response) => (silent = response));
  const env = {
    PAYPILOT_WEBHOOK_URL: url,
    PAYPILOT_WEBHOOK_SECRET: SECRET,
    PAYPILOT_DATA_DIR: scratchFolder(),
  };
  const soon = { timeout: 30_000 };
  const first = await testServer({ env, demo: false });
  const waiting = await parkRefund(first.api);
  await expect.poll(() => silent, soon).toBeDefined();

  const { action_id } = await parkRefund(first.api, undefined, "6.00");
  expect((await first.api("/api/confirm", { body: { action_id } })).body.action.status).toBe("succeeded");
  const stopped = first.stop();
  answer(503)(silent);
  await stopped;

  const ofWaiting = () => heard.filter(({ body }) => body.action.action_id === waiting.action_id);
  expect(ofWaiting()).toHaveLength(1);
  (await testServer({ env, demo: false })).advance(5 * SECOND_MS);
  await expect.poll(ofWaiting, soon).toHaveLength(2);
});

test("Slack's address needs no more settings, and any other needs a secret", () => {
  const webhookOf = (url) => parseSettings({ PAYPILOT_TRANSPORT: "mock", PAYPILOT_WEBHOOK_URL: url }).webhook;
  expect(webhookOf("https://hooks.slack.com/services/T/B/x").format).toBe("slack");
  expect(() => webhookOf("https://approvals.example/")).toThrow("PAYPILOT_WEBHOOK_SECRET is missing");
  expect(() => webhookOf("https://me:pw@approvals.example/")).toThrow("no user name");
});
