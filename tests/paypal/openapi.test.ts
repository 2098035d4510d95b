import { expect, test } from "vitest";
import { createPayPal } from "@/lib/paypal/client";
import { checkRequest, hasSpecs } from "../support/openapi";
import { JOURNEYS, travel } from "./journeys";

test("the journeys use every method of the client, and the simulator answers each as expected", async () => {
  const client = createPayPal({ baseUrl: "http://paypal.test", clientId: "", clientSecret: "" });
  const unused = new Set(
    Object.entries(client).flatMap(([area, calls]) => Object.keys(calls).map((name) => `${area}.${name}`)),
  );
  for (const journey of Object.values(JOURNEYS)) await travel(journey, { unused });
  expect([...unused]).toEqual([]);
});

test.skipIf(!hasSpecs).each(Object.keys(JOURNEYS))(
  "%s: every request fits PayPal's OpenAPI files",
  async (name) => {
    const faults = await Promise.all(
      (await travel(JOURNEYS[name])).map(({ request }) => checkRequest(request)),
    );
    expect([...new Set(faults.flat())]).toEqual([]);
  },
);
