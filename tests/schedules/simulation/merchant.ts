import { confirm } from "@/lib/engine/confirm";
import { getAction } from "@/lib/engine/queries";
import { listOpen, listSchedules } from "@/lib/features/schedules/views";
import { savePolicy } from "@/lib/policy/source";
import { runTool } from "@/lib/tools/run-tool";
import { AGENT, APPROVER, OWNER } from "../../support/simulated-shop";
import { plusDays } from "./calendar";
import { attributed } from "./checker";

const INTERVALS = [undefined, "week", "two_weeks", "month", "month", "month", "quarter", "year"];
const MOST_SERIES = 40;
const MOST_RUNNING = 6;

export const STEPS = [3, 7, 14];
export const NEVER_CHASED = "party1@example.com";

/** Sets series up and looks after them, and keeps notes of what was approved that owe nothing to PayPilot's. */
export function createMerchant(world, notes) {
  const { random, sim, observer } = world;
  const emailOf = (index) => `party${index}@example.com`;
  const vendors = Array.from({ length: MOST_SERIES }, (_, index) => ({
    name: `Party ${index}`,
    email: emailOf(index),
  }));
  const setCap = (USD) =>
    savePolicy(
      observer,
      OWNER,
      { version: 1, vendors, payout: { max_per_payment: { USD } } },
      { trustAddresses: true },
    );
  const now = () => ({ at: sim.now(), step: world.step });

  const ask = async (tool, args) => {
    const { call } =
      (await world.onAServer((shop) => runTool(shop, { caller: AGENT, channel: "page" }, tool, args))) ?? {};
    if (call?.error?.code === "internal_error") world.errors.push(call.error);
    return call?.action;
  };
  /** Confirms with a double click, and looks at the card afterwards, since the answer may be lost. */
  async function approve(card) {
    if (card?.status !== "pending") return undefined;
    const acknowledge = card.warnings.map(({ code }) => code);
    const press = () => world.onAServer((shop) => confirm(shop, APPROVER, card.action_id, acknowledge));
    await Promise.all([press(), press()]);
    const after = await getAction(observer, card.action_id);
    return after.status === "succeeded" ? after : undefined;
  }
  const listed = async (status) =>
    (await listSchedules(observer)).schedules.filter((each) => each.status === status);
  const anyOf = (rows) => (rows.length > 0 ? random.pick(rows) : undefined);
  const seriesOf = (row) => notes.series.find(({ id }) => id === row?.schedule_id);
  const change = (id, how, more) => ask("schedule_change", { schedule: id, change: how, ...more });
  const eachTime = ({ summary }) => /\$([\d.]+)/.exec(summary)[1];
  const isStopped = (series) => series.pauses.some(({ stopped }) => stopped);

  async function resume({ schedule_id }) {
    const series = seriesOf({ schedule_id });
    // A restore has brought back one that was stopped.
    if (series && isStopped(series)) return approve(await change(schedule_id, "stop"));
    const done = await approve(await change(schedule_id, "resume"));
    if (!done || !series) return;
    series.amounts.push({ ...now(), value: eachTime(done) });
    for (const pause of series.pauses) pause.until ??= sim.now();
    world.count("resumed");
  }

  async function settle({ schedule_id, date, invoice }) {
    const series = seriesOf({ schedule_id });
    const card = series && !random.oneIn(4) && (await change(schedule_id, "send", { date }));
    // Only a card that says so makes them look in PayPal first.
    const warned = card?.warnings?.some(({ code }) => code === "after_restore");
    const went = warned && attributed(world, notes, series).some((each) => each.day === date && !each.undone);
    if (card && !went) {
      series.byHand.push({ day: date, label: card.action_id.slice(4), value: card.amount.value });
      if (await approve(card)) world.count("sent by hand");
    } else if (await approve(await change(schedule_id, "skip", { date, invoice }))) {
      series?.skips.push({ ...now(), day: date });
    }
  }

  return {
    async open() {
      await setCap("900");
      await runTool(observer, { caller: AGENT, channel: "page" }, "invoice_remind", {
        after_days: STEPS,
        except: [NEVER_CHASED],
      }).then(({ call }) => confirm(observer, APPROVER, call.action.action_id));
    },
    operations: {
      async start(today) {
        const index = notes.series.length;
        if (index === MOST_SERIES || (await listed("active")).length > MOST_RUNNING) return;
        const every = random.pick(INTERVALS);
        const pays = index % 2 === 0;
        const ahead = Array.from({ length: 70 }, (_, days) => plusDays(today, days));
        const start_date = random.pick(random.oneIn(2) ? ahead.filter((day) => day.endsWith("-31")) : ahead);
        const times = every && (pays || random.oneIn(2)) ? 2 + random.below(20) : undefined;
        const [when, amount] = [{ every, start_date, times }, `${100 + random.below(400)}.00`];
        const card = await (pays
          ? ask("payout_send", { vendor: vendors[index].name, amount, ...when })
          : ask("invoice_create", { customer: emailOf(index), amount, due_in_days: 10, ...when }));
        const id = (await approve(card))?.result.schedule_id;
        const amounts = [{ ...now(), value: amount }];
        if (id)
          notes.series.push({
            ...now(),
            id,
            email: emailOf(index),
            when,
            amounts,
            pauses: [],
            skips: [],
            byHand: [],
          });
      },
      async pause() {
        const series = seriesOf(anyOf(await listed("active")));
        if (!series) return;
        await change(series.id, "pause");
        if ((await listed("paused")).some(({ schedule_id }) => schedule_id === series.id))
          series.pauses.push({ ...now(), asked: true });
      },
      async stop() {
        const series = seriesOf(anyOf(await listed("active")));
        if (series && (await approve(await change(series.id, "stop"))))
          series.pauses.push({ ...now(), asked: true, stopped: true });
      },
      async skip() {
        const row = anyOf(await listed("active"));
        const [series, date] = [seriesOf(row), row?.next_date];
        if (series && (await approve(await change(series.id, "skip", { date }))))
          series.skips.push({ ...now(), day: date });
      },
      async edit() {
        const series = seriesOf(anyOf(await listed("active")));
        const amount = `${100 + random.below(400)}.00`;
        if (series && (await approve(await change(series.id, "edit", { amount }))))
          series.amounts.push({ ...now(), value: amount });
      },
      async tend() {
        for (const row of await listed("paused")) if (!random.oneIn(4)) await resume(row);
        for (const open of await listOpen(observer)) if (random.oneIn(2)) await settle(open);
      },
      policy: () => setCap(random.oneIn(3) ? "250" : "900"),
      collect() {
        for (const { id, status } of Object.values(sim.state.invoices)) {
          if (status !== "SENT" || random.oneIn(3)) continue;
          sim.given.invoicePaid(id);
          notes.paidAt.set(id, sim.now());
        }
      },
    },
  };
}
