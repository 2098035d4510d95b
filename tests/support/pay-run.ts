import { expect } from "vitest";
import { proposeBatch } from "@/lib/engine/propose-batch";
import { payout } from "@/lib/features/payouts/operations/payout";
import { MINUTE_MS } from "@/lib/shared/time";
import { AGENT, testShop } from "./shop";

const vendorOf = (name) => ({ name, email: `${name.toLowerCase().replace("ó", "o")}@vendor.example` });
export const vendors = ["Ana", "Ben", "Cleo", "Dóra", "Eli"].map(vendorOf);
export const RUN = ["Ana 10", "Ben 20", "Cleo 30"];

/** Each row of a list is "vendor dollars [deal]". */
export async function payRun(policy = {}) {
  const rig = await testShop({ policy: { vendors, ...policy } });
  rig.sim.given.sale({ name: "Ada Obi", amount: "9000.00" });
  function ask(list, more, channel = "page") {
    const rows = list.map((line, index) => {
      const [name, dollars, deal] = line.split(" ");
      const plan = {
        vendor: vendorOf(name),
        amount: { minor: Math.round(dollars * 100), currency: "USD" },
        deal,
      };
      return { row: index + 1, target: plan.vendor.email, reference: deal, prepared: { plan } };
    });
    return proposeBatch(rig.shop, { caller: AGENT, channel }, "batch_create", {
      operation: payout,
      rows,
      ...more,
    });
  }
  async function run({ action }) {
    await rig.confirm(
      action,
      action.warnings.map(({ code }) => code),
    );
    await rig.work();
    await rig.work(MINUTE_MS);
    return rig.reload(action);
  }
  return {
    ...rig,
    ask,
    run,
    ends: async (batch) => (await rig.rows(batch)).map(({ status, error }) => error?.code ?? status),
    moved: () =>
      rig.sim
        .movements()
        .map(({ value }) => Number(value))
        .sort((a, b) => a - b),
  };
}

export const refusedWith = (promise, code) => expect(promise).rejects.toMatchObject({ code });
export const warningsOn = ({ action }) => action.warnings.map(({ code }) => code);
