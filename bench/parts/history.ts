import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import Database from "better-sqlite3";
import { hashEntry, type StoredEntry } from "../../lib/audit/chain";
import type { AuditPage } from "../../lib/audit/search";
import type { Verdict } from "../../lib/audit/verify";
import type { ActionsReply } from "../../lib/http/replies";
import { DAY_MS } from "../../lib/shared/time";
import { atMost, duration, median, progress, type Report, shown, table, timed } from "../harness/figures";
import { whileProbing } from "../harness/health";
import { ask, open } from "../harness/http";
import { newDataDir, type Server, startPayPal, startPayPilot, untilSynced } from "../harness/servers";
import { confirm, parkRefunds, setPolicy } from "../harness/work";

const FEW = 1000;
const MANY = 100_000;
const PAST_MS = 365 * DAY_MS;
const PAGE_SIZE = 50;
const WARM_UPS = 50;
const REPEATS = 200;
const WALKS = 3;
/** Of PayPal, as in the part "answers". */
const ROUND_TRIP_MS = 150;

type Desk = { server: Server; parked: string[] };

const page = async ({ url }: Server, query: string) =>
  assert.equal((await ask<ActionsReply>(`${url}/api/actions${query}`)).actions.length, PAGE_SIZE);

const JOBS: Record<string, (desk: Desk) => Promise<void>> = {
  "Confirm a refund": ({ server, parked }) => confirm(server, parked.pop() ?? ""),
  "First page of the queue": ({ server }) => page(server, "?status=pending"),
  "First page of all actions": ({ server }) => page(server, ""),
};

/** Two servers that differ only in their past, asked by turns, one request at a time. */
export async function history(): Promise<Report> {
  const paypal = await startPayPal({ transactions: 300, latencyMs: 0 });
  const desks = [await deskWithPast(paypal, FEW), await deskWithPast(paypal, MANY)] as const;
  const measured = [];
  for (const [name, job] of Object.entries(JOBS).reverse()) {
    const times: [number[], number[]] = [[], []];
    for (let repeat = 0; repeat < WARM_UPS + REPEATS; repeat++) {
      for (const side of repeat % 2 ? ([0, 1] as const) : ([1, 0] as const)) {
        times[side].push((await timed(() => job(desks[side]))).ms);
      }
    }
    measured.unshift({ name, few: median(times[0].slice(WARM_UPS)), many: median(times[1].slice(WARM_UPS)) });
  }
  const walks = await walksOfTheLog(desks[1].server);
  return {
    markdown: [
      table(
        ["Request", `${shown(FEW)} past actions`, `${shown(MANY)} past actions`, "Ratio"],
        measured.map(({ name, few, many }) => [name, duration(few), duration(many), many / few]),
      ),
      table(
        [`${shown(walks.entries)} audit entries`, "Time", "Longest wait of health"],
        walks.measured.map(({ name, ms, waitMs }) => [name, duration(ms), duration(waitMs)]),
      ),
    ],
    targets: [
      atMost(
        `Times slower with ${shown(MANY)} past actions, at worst`,
        Math.max(...measured.map(({ few, many }) => many / few)),
        1.5,
      ),
      atMost(
        `Longest wait of /api/health while ${shown(walks.entries)} audit entries are read, in round trips`,
        Math.max(...walks.measured.map(({ waitMs }) => waitMs)) / ROUND_TRIP_MS,
        1 / 3,
      ),
    ],
  };
}

/** What reads the whole audit log. Each figure is the median of a few runs. */
async function walksOfTheLog(server: Server) {
  progress("The audit log");
  let entries = 0;
  const jobs = {
    async Verify() {
      const verdict = await ask<Verdict>(`${server.url}/api/audit/verify`);
      assert.ok(verdict.intact && verdict.entries >= MANY, JSON.stringify(verdict));
      entries = verdict.entries;
    },
    async "A search that finds nothing"() {
      assert.deepEqual((await ask<AuditPage>(`${server.url}/api/audit?text=blue+vase`)).entries, []);
    },
    Export: async () => finished((await open(`${server.url}/api/audit/export`)).resume()),
  };
  const measured = [];
  for (const [name, job] of Object.entries(jobs)) {
    const runs = [];
    for (let walk = 0; walk < WALKS; walk++) runs.push(await whileProbing(server, job));
    measured.push({
      name,
      ms: median(runs.map(({ ms }) => ms)),
      waitMs: median(runs.map(({ waitMs }) => waitMs)),
    });
  }
  return { entries, measured };
}

async function deskWithPast(paypal: Server, count: number): Promise<Desk> {
  progress(`${shown(count)} past actions`);
  const dataDir = newDataDir();
  const first = await startPayPilot({ paypal, dataDir });
  await untilSynced(first);
  await setPolicy(first);
  for (const id of await parkRefunds(first, paypal, 1)) await confirm(first, id);
  await first.stop();
  copyIntoThePast(dataDir, count - 1);
  const server = await startPayPilot({ paypal, dataDir });
  return { server, parked: await parkRefunds(server, paypal, WARM_UPS + REPEATS) };
}

/** Spreads copies of the one real refund over a year, each with its entries on the chain. */
function copyIntoThePast(dataDir: string, copies: number): void {
  const secret = readFileSync(join(dataDir, "secret"), "utf8").trim();
  const db = new Database(join(dataDir, "paypilot.db"));
  // In kB. The whole transaction then stays in memory until it commits.
  db.pragma("cache_size = -600000");
  const all = <Row>(sql: string) => db.prepare(sql).all() as Row[];
  const copiers = ["requests", "approvals", "actions"].map((table) => copierOf(db, table));
  const entries = all<StoredEntry>(
    "select *, action_id as actionId from audit_log where action_id is not null order by seq",
  );
  let [{ seq, hash } = assert.fail()] = all<StoredEntry>("select * from audit_log order by seq desc limit 1");
  const addEntry = db.prepare(
    "insert into audit_log values (@account, @seq, @at, @event, @actor, @actionId, @summary, @details, @hash)",
  );

  db.transaction(() => {
    for (let left = copies; left > 0; left--) {
      const id = `act_${randomBytes(12).toString("hex")}`;
      const changes = { id, request_id: id, target: id, payee: id, seq: seq + 1 };
      for (const copy of copiers) copy(changes, Math.round((PAST_MS * left) / copies));
      for (const entry of entries) {
        const copy = { ...entry, seq: ++seq, actionId: id };
        hash = hashEntry(secret, hash, copy);
        addEntry.run({ ...copy, hash });
      }
    }
    db.prepare("update accounts set audit_seq = ?, audit_hash = ?").run(seq, hash);
  })();
  db.close();
}

/** Adds a copy of the table's one row, with those of `changes` that it has columns for, and its times earlier. */
function copierOf(db: Database.Database, table: string) {
  const row = db.prepare(`select * from ${table}`).get() as Record<string, string | number | null>;
  const insert = db.prepare(`insert into ${table} values (${Object.keys(row).map((name) => `@${name}`)})`);
  const times = Object.keys(row).filter((name) => /(^|_)(at|until)$/.test(name) && row[name] !== null);
  return (changes: object, agoMs: number) =>
    insert.run({
      ...row,
      ...changes,
      ...Object.fromEntries(times.map((name) => [name, Number(row[name]) - agoMs])),
    });
}
