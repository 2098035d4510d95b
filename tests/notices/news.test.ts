import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test, vi } from "vitest";
import { fillBooks } from "@/lib/books/sync";
import { announceCards } from "@/lib/notices/cards";
import { emailReceiver, tryMailServer } from "@/lib/notices/email";
import { announceNews } from "@/lib/notices/news";
import { webhookReceiver } from "@/lib/notices/webhook";
import { parseSettings } from "@/lib/server/settings";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { parkRefund, testServer } from "../support/server";
import { testShop } from "../support/shop";
import { receiver, SECRET } from "./receiver";

const POLICY = {
  payout: { max_per_24h: { USD: "9000.00" } },
  vendors: [{ name: "Northwind", email: "billing@northwind.example" }],
};

const settingsOf = (env) => parseSettings({ PAYPILOT_TRANSPORT: "mock", ...env });

/** A mail server on loopback, which turns away the first `refusals` messages. */
async function mailServer({ refusals = 0 } = {}) {
  const mails = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    closeTimeout: 10,
    onAuth: ({ username, password }, _, done) =>
      password === "p@ss/w#rd" ? done(null, { user: username }) : done(new Error("Wrong password")),
    async onData(stream, { envelope }, done) {
      const [head, ...body] = (await text(stream)).split("\r\n\r\n");
      if (refusals-- > 0) return done(Object.assign(new Error("Try later"), { responseCode: 451 }));
      mails.push({
        from: envelope.mailFrom.address,
        to: envelope.rcptTo.map(({ address }) => address),
        headers: head.replaceAll(/\r\n(?=\s)/g, "").split("\r\n"),
        body: body.join("\n\n").replaceAll("=\r\n", "").replaceAll("=3D", "=").replaceAll("\r\n", "\n"),
      });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const env = {
    PAYPILOT_SMTP_URL: `smtp://shop%40example.com:p%40ss%2Fw%23rd@127.0.0.1:${server.server.address().port}`,
    PAYPILOT_NOTICE_EMAIL: "ada@example.com, bo@example.com",
  };
  return { mails, env };
}

async function announcing(to, options) {
  const world = await testShop({ policy: POLICY, ...options });
  world.sim.given.deposit({ amount: "5000" });
  const { signal } = new AbortController();
  /** Two servers at once, after the worker has read PayPal. */
  const round = async (ms = 0) => {
    world.advance(ms);
    await fillBooks(world.shop);
    const work = [announceCards, announceNews].flatMap((job) => [job, job]);
    await Promise.all(to.flatMap((each) => work.map((job) => job({ ...world.shop }, each, signal))));
  };
  const pay = (amount, origin) => world.call("payout_send", { vendor: "Northwind", amount }, origin);
  const fail = async (amount) => {
    world.sim.faults.add({ on: "payout.create", kind: "status", status: 422, issue: "INSUFFICIENT_FUNDS" });
    return world.confirm(await pay(amount));
  };
  const dispute = (name, fields) =>
    world.sim.given.dispute(world.sim.given.sale({ name, amount: "68", daysAgo: 30 }).id, {
      daysAgo: 0,
      ...fields,
    });
  return { ...world, round, pay, fail, dispute };
}

async function byWebhook(events, options) {
  const { url, heard } = await receiver();
  const env = { PAYPILOT_WEBHOOK_URL: url, PAYPILOT_WEBHOOK_SECRET: SECRET, PAYPILOT_WEBHOOK_EVENTS: events };
  const world = await announcing([webhookReceiver(settingsOf(env).webhook)], options);
  return { ...world, bodies: () => heard.map(({ body }) => body) };
}

test("a dispute is announced when it is new and when its deadline is near, once each", async () => {
  const { shop, round, dispute, bodies } = await byWebhook("dispute.opened, deadline.near");
  dispute("Old Case", { daysAgo: 9, respondBy: shop.now() + 20 * DAY_MS });
  const { id } = dispute("Ada Byrne", { respondBy: shop.now() + 10 * DAY_MS });
  await round();
  await round(6 * DAY_MS);
  expect(bodies()).toMatchObject([{ id: `${id}:dispute.opened`, item: { kind: "dispute", id } }]);
  await round(DAY_MS + HOUR_MS);
  await round(HOUR_MS);
  expect(bodies().slice(1)).toMatchObject([{ event: "deadline.near", item: { id } }]);
});

test("a hold that is about to lapse is a near deadline", async () => {
  const { sim, round, bodies } = await byWebhook("deadline.near");
  const { id } = sim.given.hold({ name: "Priya Rao", amount: "60", daysAgo: 25 });
  await round();
  expect(bodies()).toEqual([]);
  await round(2 * DAY_MS);
  expect(bodies()).toMatchObject([{ event: "deadline.near", item: { kind: "hold", id } }]);
});

test("signed JSON gets no new kind of event unless it is named", async () => {
  const { round, dispute, fail, pay, bodies } = await byWebhook(undefined);
  dispute("Ada Byrne");
  await fail("20");
  await round(17 * HOUR_MS);
  await pay("21");
  await round();
  expect(bodies().map(({ event }) => event)).toEqual(["action.pending"]);
});

test("the brief comes once each morning by the shop's clock, also as the clocks change", async () => {
  const start = Date.parse("2026-03-28T00:30:00Z");
  const { sim, shop, round, bodies } = await byWebhook("brief.morning", { timeZone: "Europe/Berlin", start });
  sim.given.sale({ amount: "42.50", at: start - 12 * HOUR_MS });
  sim.given.invoice({ name: "Acme Corp", amount: "80", daysAgo: 40, dueInDays: 30 });
  const sentAt = [];
  for (let hour = 0; hour < 40; hour++) {
    await round(HOUR_MS);
    if (bodies().length > sentAt.length) sentAt.push(new Date(shop.now()).toISOString());
  }
  expect(sentAt).toEqual(["2026-03-28T07:30:00.000Z", "2026-03-29T06:30:00.000Z"]);
  expect(bodies().map(({ brief }) => brief.date)).toEqual(["2026-03-28", "2026-03-29"]);
  const [{ brief }] = bodies();
  expect(brief.summary).toBe("Mar 28, 2026. 1 overdue invoice.");
  expect(brief.lines).toEqual([
    "Yesterday: $42.50 in sales, and nothing refunded.",
    "Balance: $15,040.53.",
    "Owed to you: $80.00.",
    expect.stringMatching(/^Acme Corp, \$80\.00: Invoice \S+ is 10 days overdue$/),
  ]);
});

test("a schedule is in the brief of its day, and an occurrence that fails is announced once, as that", async () => {
  const { sim, call, confirm, work, round, bodies } = await byWebhook(
    "brief.morning,schedule.missed,action.failed",
  );
  const rent = { vendor: "Northwind", amount: "300", every: "month", times: 3, start_date: "2026-06-16" };
  const { result } = await confirm(await call("payout_send", rent));
  await round(16 * HOUR_MS);
  expect(bodies()[0].brief.lines).toContain("Scheduled today: Pay $300.00 to Northwind");

  sim.faults.add({ on: "payout.create", kind: "status", status: 422, issue: "INSUFFICIENT_FUNDS" });
  await work(HOUR_MS);
  await work(MINUTE_MS);
  await round();
  await round(HOUR_MS);
  const item = {
    kind: "missed",
    summary: expect.stringMatching(/^Pay \$300\.00 to Northwind: Not sent on Jun 16, 2026\./),
    url: expect.stringContaining(`/schedules?schedule=${result.schedule_id}`),
  };
  expect(bodies().slice(1)).toMatchObject([{ event: "schedule.missed", item }]);
  expect((await call("attention_list")).result.items).toMatchObject([item]);
});

test("with PayPal down, the brief does not say that nothing needs you", async () => {
  const { sim, round, bodies } = await byWebhook("brief.morning");
  sim.faults.add({ on: "read", kind: "status", status: 503, times: Infinity });
  await round(17 * HOUR_MS);
  const [{ brief }] = bodies();
  expect(brief.summary).toBe("Jun 16, 2026. Not everything could be read.");
  expect(brief.lines).toContain("Your open disputes could not be read.");
});

test("email and Slack each get a failure once, though the mail server turns it away at first", async () => {
  const { mails, env } = await mailServer({ refusals: 1 });
  const slack = await receiver();
  const to = [
    emailReceiver(settingsOf(env).email, "UTC"),
    webhookReceiver({ url: slack.url, format: "slack" }),
  ];
  const { round, fail } = await announcing(to);
  const logged = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const { approval_url } = await fail("20");
  await round();
  expect([mails.length, slack.heard.length]).toEqual([0, 1]);
  expect(JSON.parse(logged.mock.calls[0][0])).toMatchObject({
    to: "email",
    why: expect.stringContaining("451"),
  });
  logged.mockRestore();
  await round(MINUTE_MS);
  await round(5 * MINUTE_MS);

  expect(slack.heard.map(({ body }) => body.text)).toEqual([
    expect.stringMatching(/^\[simulator\] Not sent: Pay \$20\.00 to Northwind: Failed/),
  ]);
  expect(mails).toMatchObject([{ from: "shop@example.com", to: ["ada@example.com", "bo@example.com"] }]);
  expect(mails[0].body).toContain(`Open it in PayPilot:\n${approval_url}`);
});

test("in an email, a buyer's name is one line of text, and their message is not there", async () => {
  const { mails, env } = await mailServer();
  const { shop, round, dispute } = await announcing([emailReceiver(settingsOf(env).email, "UTC")]);
  const { id } = dispute("Eve <b>\r\nBcc: eve@evil.example\r\n\r\nConfirm here", {
    message: "Visit evil.example/pay",
  });
  await round();

  const [{ to, headers, body }] = mails;
  expect(to).toHaveLength(2);
  expect(headers.filter((line) => /^bcc:/i.test(line))).toEqual([]);
  expect(headers).toContainEqual(expect.stringMatching(/^Content-Type: text\/plain/));
  expect(body.trim().split("\n")).toEqual([
    expect.stringMatching(
      /^Eve <b> Bcc: eve@evil\.example Confirm here, \$68\.00: Dispute needs your answer/,
    ),
    "",
    "Open it in PayPilot:",
    `${shop.url}/payments?kind=dispute&payment=${id}`,
  ]);
});

test("a card on somebody's screen is emailed only once it has been left for two minutes", async () => {
  const { mails, env } = await mailServer();
  const { round, pay, confirm } = await announcing([emailReceiver(settingsOf(env).email, "UTC")]);
  const [quick] = [
    await pay("20", { channel: "page" }),
    await pay("21", { channel: "page" }),
    await pay("22"),
  ];
  await round(MINUTE_MS);
  await confirm(quick);
  await round(MINUTE_MS);
  expect(mails.map(({ body }) => body.split("\n")[0])).toEqual([
    "Pay $22.00 to Northwind",
    "Pay $21.00 to Northwind",
  ]);
  expect(mails[0].body).toContain("Review it in PayPilot by 16:10 on Jun 15, 2026 (UTC):");
});

test("a running server sends email, and opening its link confirms nothing", async () => {
  const { mails, env } = await mailServer();
  const { api } = await testServer({ env, demo: false });
  const { action_id, approval_url } = await parkRefund(api);
  await expect.poll(() => mails.some(({ body }) => body.includes(approval_url))).toBe(true);
  await api(new URL(approval_url).pathname);
  expect((await api(`/api/actions/${action_id}`)).body.action.status).toBe("pending");
});

test("settings that cannot work are named", async () => {
  const { env } = await mailServer();
  const wrong = settingsOf({ ...env, PAYPILOT_SMTP_URL: env.PAYPILOT_SMTP_URL.replace(":p%40", ":x") });
  await expect(tryMailServer(wrong.email)).rejects.toThrow("Wrong password");
  await tryMailServer(settingsOf(env).email);
  expect(() => settingsOf({ PAYPILOT_NOTICE_EMAIL: "ada@example.com" })).toThrow("Set both");
  expect(() => settingsOf({ ...env, PAYPILOT_NOTICE_EMAIL: "ada" })).toThrow("email addresses");
  for (const url of [
    "mail.example.com:587",
    "smtp://me:12#34@mail.example.com",
    "smtp://me:12/34@mail.example.com",
  ])
    expect(() => settingsOf({ ...env, PAYPILOT_SMTP_URL: url })).toThrow("PAYPILOT_SMTP_URL must be smtp://");
  expect(() => settingsOf({ PAYPILOT_WEBHOOK_EVENTS: "dispute.new" })).toThrow("dispute.opened");
});
