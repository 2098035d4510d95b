import { expect } from "vitest";
import { testShop } from "../support/shop";

export const usd = (value) => ({ value, currency: "USD" });

/** A test shop whose `ask` gives a reading tool's result, and fails the test on an error. */
export async function askingShop(options) {
  const world = await testShop(options);
  return {
    ...world,
    given: world.sim.given,
    async ask(name, args) {
      const { error, result } = await world.call(name, args);
      expect(error).toBeUndefined();
      return result;
    },
    /** The calls that PayPal gets during `work`. */
    async requestsDuring(work) {
      const before = world.sim.requests.length;
      await work();
      return world.sim.requests.slice(before).filter(({ call }) => call !== "token");
    },
  };
}
