import { scheduleConcerns } from "@/lib/features/schedules/attention";
import { dueAt } from "@/lib/features/schedules/calendar";
import { detailOf } from "@/lib/features/schedules/views";
import { savePolicy } from "@/lib/policy/source";
import { addDays, dayOf, MINUTE_MS } from "@/lib/shared/time";
import { OWNER, testShop } from "../support/shop";

export const LANDLORD = { name: "Lena Ward", email: "lena@landlord.example" };
export const RENT = { vendor: "Lena", amount: "300", every: "month", times: 6, start_date: "2026-07-01" };
export const RETAINER = {
  customer: "Acme",
  email: "ap@acme.example",
  amount: "800",
  every: "month",
  start_date: "2026-07-01",
};

/** A funded shop with one vendor. It is 16:00 UTC on Monday, June 15, 2026. */
export async function scheduling({ policy = {}, ...options } = {}) {
  const rig = await testShop({ policy: { vendors: [LANDLORD], ...policy }, ...options });
  const { shop, sim, call, work } = rig;
  sim.given.sale({ name: "Ada Obi", amount: "90000.00" });
  const today = () => dayOf(shop.now(), shop.timeZone);
  const confirmAll = (made, by) => rig.confirm(made, made.action?.warnings.map(({ code }) => code) ?? [], by);
  /** The server is off until 09:00 on `day`. */
  async function wakeOn(day) {
    await work(Math.max(0, dueAt(day, shop.timeZone) - shop.now()));
    await work(MINUTE_MS);
    await work();
  }
  return {
    ...rig,
    confirmAll,
    wakeOn,
    /** The server runs every morning, through `day`. */
    async runThrough(day) {
      for (let next = today(); next <= day; next = addDays(next, 1)) await wakeOn(next);
    },
    start: async (tool, args, by) => (await confirmAll(await call(tool, args), by)).result.schedule_id,
    change: async (schedule, change, more) =>
      confirmAll(await call("schedule_change", { schedule, change, ...more })),
    setPolicy: (changed) => savePolicy(shop, OWNER, { version: 1, vendors: [LANDLORD], ...changed }),
    listed: async () => (await call("schedule_list")).result.schedules,
    concerns: async () => (await scheduleConcerns(shop)).map(({ kind }) => kind),
    history: async (id) =>
      (await detailOf(shop, id)).history.map(({ date, status }) => `${date} ${status}`).reverse(),
    paid: () => sim.movements().map(({ value }) => Number(value)),
  };
}

export const linesOn = ({ action }) =>
  Object.fromEntries(action.lines.map(({ label, value }) => [label, value]));
export const warningsOn = ({ action }) => action.warnings.map(({ code }) => code);
