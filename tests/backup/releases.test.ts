import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Database from "better-sqlite3";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { MIGRATIONS_TABLE } from "@/db/migrations";
import { getConversation } from "@/lib/agent/chat";
import { chainHead } from "@/lib/audit/read";
import { verifyChain } from "@/lib/audit/verify";
import { restore } from "@/lib/backup/restore";
import { askAgain } from "@/lib/engine/ask-again";
import { confirm } from "@/lib/engine/confirm";
import { getAction, listActions, listRows } from "@/lib/engine/queries";
import { resumeSending } from "@/lib/features/restore/review";
import { openRuntime } from "@/lib/server/runtime";
import { parseSettings } from "@/lib/server/settings";
import { MINUTE_MS } from "@/lib/shared/time";
import { runTool } from "@/lib/tools/run-tool";
import { APPROVER, OWNER, workOnce } from "../support/simulated-shop";
import { emptyPlace, installation } from "./installation";

// The release itself wrote these files, and they never change. "busy" is a simulated shop, stopped with an
// action in each status, a waiting card of each kind, a conversation, and a chase that was half sent.
const fileOf = (name) => join("tests/backup/releases", name);
const unzipped = (name) => gunzipSync(readFileSync(fileOf(name)));
const secret = "the secret of every release's backup";

/** What the release showed of the busy shop at that moment, with its actions' ids by what they stand for. */
const shown = JSON.parse(unzipped("0.1.0-busy.shown.json.gz"));
const { ids } = shown;

async function placeFor() {
  const { dataDir, databaseUrl } = await emptyPlace();
  const env = { PAYPILOT_DATA_DIR: dataDir, DATABASE_URL: databaseUrl, PAYPILOT_SECRET: secret };
  return parseSettings({ ...env, PAYPILOT_TRANSPORT: "mock", PAYPILOT_TIME_ZONE: "UTC" });
}

async function start(settings) {
  let now = shown.taken_at + 1000;
  const runtime = await openRuntime(settings, {
    url: "http://127.0.0.1:8931",
    exposed: false,
    now: () => now,
  });
  onTestFinished(runtime.close);
  const { shop, simulator: sim } = runtime;
  return {
    shop,
    sim,
    call: async (name, args) => (await runTool(shop, { caller: OWNER, channel: "http" }, name, args)).call,
    rowsOf: async (name) => (await listRows(shop, ids[name])).rows.map(({ status }) => status),
    reminded: (who) =>
      sim.emails().flatMap(({ kind, to }) => (kind === "reminder" && to.includes(who) ? to : [])),
    async work(ms) {
      now += ms;
      await workOnce(shop);
    },
  };
}

/** Starts on the busy shop's database as the release left it, after `edit` has had its way with that. */
async function upgraded(edit = () => {}) {
  const settings = await placeFor();
  const file = join(settings.dataDir, "paypilot.db");
  writeFileSync(file, unzipped("0.1.0-busy.db.gz"));
  const released = new Database(file);
  edit(released);
  if (settings.databaseUrl) await copyAsReleased(released, settings.databaseUrl);
  released.close();
  return start(settings);
}

async function copyAsReleased(released, url) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(readFileSync("db/migrations/postgres/0000_initial.sql", "utf8") + MIGRATIONS_TABLE);
  const tables = released.prepare(
    "select name from sqlite_master where type = 'table' and name not like 'sqlite%'",
  );
  for (const table of tables.pluck().all()) {
    const rows = JSON.stringify(released.prepare(`select * from ${table}`).all());
    await client.query(`insert into ${table} select * from json_populate_recordset(null::${table}, $1)`, [
      rows,
    ]);
  }
  await client.end();
}

describe("the release's database", () => {
  test("shows every action, its conversation and its log as the release did", async () => {
    const { shop } = await upgraded();
    const { actions } = await listActions(shop);
    // A chase's result for each invoice is now in its rows.
    const asRows = ({ outcome, result, ...chase }) => chase;
    expect(actions).toMatchObject(
      shown.actions.map((was) => (was.action_id === ids["chase ended"] ? asRows(was) : was)),
    );
    expect(new Set(actions.map(({ status }) => status)).size).toBe(8);
    expect((await getAction(shop, ids.refunded)).approvals).toEqual({ needed: 1, given: ["Arun"] });
    expect((await getAction(shop, ids.submitted)).approvals).toEqual({ needed: 0, given: [] });
    expect(await getConversation(shop, { id: "keyless" }, shown.conversationId)).toMatchObject(
      shown.conversation,
    );
    expect([await chainHead(shop), (await verifyChain(shop)).intact]).toEqual([shown.head, true]);
  });

  test("has waiting cards that can each be confirmed, and unanswered actions that end once", async () => {
    const { shop, sim, work, reminded } = await upgraded();
    const waiting = Object.keys(ids).filter((name) => name.startsWith("waits"));
    for (const name of waiting) await confirm(shop, APPROVER, ids[name], ["off_catalog"]);
    await work(MINUTE_MS);
    const names = [...waiting, "unknown", "executing"];
    const ends = await Promise.all(
      names.map(async (name) => `${name} ${(await getAction(shop, ids[name])).status}`),
    );
    expect(ends).toEqual(names.map((name) => `${name} succeeded`));
    const refunds = sim
      .movements()
      .filter(({ kind, value }) => kind === "refund" && ["15.00", "20.00"].includes(value));
    expect([waiting.length, refunds.length, reminded("waits").length]).toEqual([16, 2, 2]);
  });

  test("sends the rest of a half-sent chase, and repeats none of it", async () => {
    const { shop, call, work, rowsOf, reminded } = await upgraded();
    expect(await rowsOf("chase ended")).toEqual(["succeeded", "left_out"]);
    await work(5 * MINUTE_MS);
    expect(await rowsOf("chase half sent")).toEqual(["succeeded", "unknown", "succeeded"]);
    expect(reminded("half")).toEqual(["ana.half@example.com", "cleo.half@example.com"]);
    const { paypal_id: invoice } = await getAction(shop, ids.reminded);
    expect((await call("invoice_remind", { invoice })).action.action_id).toBe(ids.reminded);
  });

  test("still holds its deals, its daily cap and its repeats, and draws an expired card again", async () => {
    const { shop, call } = await upgraded();
    const pay = (amount, deal) => call("payout_send", { vendor: "Northwind", amount, deal });
    expect((await pay("1", "inv 1001")).error.code).toBe("deal_already_paid");
    expect((await pay("200", "INV-1001")).action.action_id).toBe(ids.succeeded);
    expect((await askAgain(shop, OWNER, ids.expired)).action).toMatchObject({
      status: "pending",
      amount: { value: "150.00" },
    });
    await pay("1");
    expect((await pay("500")).error.code).toBe("over_daily_cap");
  });

  test.each(["waits: payout_send", "waits: chase", "waits: invoice_remind"])(
    "gives no good seal to an edited %s",
    async (name) => {
      const edit = "update actions set plan = replace(plan, '\"minor\":1', '\"minor\":2') where id = ?";
      const { shop } = await upgraded((released) => released.prepare(edit).run(ids[name]));
      await expect(confirm(shop, APPROVER, ids[name])).rejects.toMatchObject({
        code: "stale",
        message: expect.stringContaining("not the one"),
      });
    },
  );
});

describe("the release's backups", () => {
  test("a small one restores, with its log, its policy and its paid deal", async () => {
    const it = await installation({ secret });
    it.sim.advance(120_000);
    const { verdicts } = await it.restore(fileOf("0.1.0.backup"), { lost: true });
    expect(verdicts).toMatchObject([{ intact: true }]);
    await resumeSending(it.shop, OWNER);
    const { actions } = await listActions(it.shop, {});
    expect(actions.map(({ status }) => status)).toEqual(["expired", "succeeded"]);
    const again = await it.call("payout_send", { vendor: "Northwind Paper", amount: "1", deal: "INV-1001" });
    expect(again.error.code).toBe("deal_already_paid");
  });

  test("the busy one restores with every action, and nothing in it goes by itself", async () => {
    const settings = await placeFor();
    const { verdicts, expired } = await restore(settings, fileOf("0.1.0-busy.backup"), {
      replace: false,
      now: shown.taken_at,
    });
    const { shop, sim, work, rowsOf, reminded } = await start(settings);
    const moved = sim.movements().length;
    await resumeSending(shop, OWNER, ["incomplete"]);
    await work(5 * MINUTE_MS);
    expect([verdicts[0].intact, expired, (await verifyChain(shop)).intact]).toEqual([true, 16, true]);
    const summaries = (actions) => actions.map(({ action_id, summary }) => `${action_id} ${summary}`);
    expect(summaries((await listActions(shop)).actions)).toEqual(
      expect.arrayContaining(summaries(shown.actions)),
    );
    expect(await rowsOf("chase half sent")).toEqual(["succeeded", "unknown", "left_out"]);
    expect([sim.movements().length, reminded("half")]).toEqual([moved, ["ana.half@example.com"]]);
  });
});
