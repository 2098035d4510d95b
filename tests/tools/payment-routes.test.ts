import { expect, test, vi } from "vitest";
import { loadRecords } from "@/lib/books/copy/records";
import { catchUp } from "@/lib/books/pull/reread";
import { syncStatus } from "@/lib/books/status";
import { seedSamplePolicy } from "@/lib/demo/sample-policy";
import { testServer } from "../support/server";
import { moved } from "./records";

const heading = (html) => /<h1>(.*?)<\/h1>/.exec(html)?.[1];

/** Fills in one of the simulator's pages, and follows it back to ours, with no key. */
async function asBuyer(url, fields) {
  const response = await fetch(url, { method: "POST", body: new URLSearchParams(fields) });
  return { path: new URL(response.url).pathname, heading: heading(await response.text()) };
}

async function withKey() {
  const server = await testServer({ prepare: seedSamplePolicy });
  const key = await server.addKey("Olivia", "owner");
  return {
    ...server,
    tool: async (name, body) => (await server.api(`/api/tools/${name}`, { key, body })).body,
  };
}

test("a buyer who pays a link comes back to a page that says so, and has paid once", async () => {
  const { tool, api, sim } = await withKey();
  const { url, order_id } = (await tool("checkout_link_create", { amount: "30" })).result;
  const back = `/api/checkout/return?token=${order_id}`;
  expect(await asBuyer(url, { cancel: "1" })).toEqual({
    path: "/api/checkout/cancel",
    heading: "Nothing was paid",
  });
  expect(heading((await api(back)).body)).toBe("Not paid yet");

  await asBuyer(url, { name: "Ana Silva", email: "ana@example.com" });
  expect(moved(sim)).toEqual(["capture 30.00 USD ana@example.com"]);
  const { status, body } = await api(back);
  expect([status, heading(body), moved(sim).length]).toEqual([200, "Payment received", 1]);
  expect(body).not.toMatch(/Ana|30\.00/);
});

test("a buyer who approves a subscription is thanked, and the books learn of it unasked", async () => {
  const { tool, sim, shop } = await withKey();
  await expect.poll(async () => (await syncStatus(shop)).state).toBe("current");
  const args = { customer: "ana@example.com", amount: "12", interval: "month" };
  const { url, subscription_id } = (await tool("subscription_create", args)).result;
  const inBooks = async () =>
    (await loadRecords(shop, "subscription")).find(({ id }) => id === subscription_id)?.body.status;
  await expect.poll(inBooks).toBe("APPROVAL_PENDING");

  expect(await asBuyer(url, { name: "Ana Silva", email: "ana@example.com" })).toEqual({
    path: "/api/checkout/subscribed",
    heading: "Thank you",
  });
  expect(sim.state.subscriptions[subscription_id].status).toBe("ACTIVE");
  await expect.poll(inBooks).toBe("ACTIVE");
});

test("a subscriber's return with an id that PayPilot did not make asks nothing of PayPal", async () => {
  const { api, shop, sim } = await withKey();
  await expect.poll(async () => (await syncStatus(shop)).state).toBe("current");
  const read = vi.spyOn(shop.paypal.subscriptions, "get");
  const [madeElsewhere] = Object.keys(sim.state.subscriptions);
  for (const query of [
    "",
    "?subscription_id=I-NOPE&ba_token=BA-1&token=1",
    `?subscription_id=${madeElsewhere}`,
  ]) {
    const { status, body } = await api(`/api/checkout/subscribed${query}`);
    expect([status, heading(body)]).toEqual([200, "Thank you"]);
  }
  await catchUp(shop, ["subscription"]);
  expect(read).not.toHaveBeenCalled();
});

test("a return with a mangled or missing token is a page, and repeats nothing of the address", async () => {
  const { api } = await testServer();
  for (const query of ["", "?token=NOPE", `?token=${encodeURIComponent("<b>NOPE</b>")}`]) {
    const { status, body } = await api(`/api/checkout/return${query}`);
    expect([status, heading(body), body.includes("NOPE")]).toEqual([404, "No such payment link", false]);
  }
});

test("an approver takes back an unclaimed payout, which an agent cannot, nor anyone before it is unclaimed", async () => {
  const { tool, api, addKey, advance, sim } = await withKey();
  const [agent, approver] = [await addKey("Bot", "agent"), await addKey("Arun", "approver")];
  const { action } = await tool("payout_send", { vendor: "Glaze Works", amount: "60" });
  const takeBack = (key, id = action.action_id) =>
    api(`/api/actions/${id}/take-back`, { key, method: "POST" });
  expect(await takeBack(approver)).toMatchObject({ status: 409, body: { error: { code: "not_unclaimed" } } });
  advance(60_000);
  expect([(await takeBack(agent)).status, (await takeBack(approver, "act_0")).status]).toEqual([403, 404]);
  expect(await takeBack(approver)).toMatchObject({
    status: 200,
    body: { action: { status: "failed" }, take_back: { status: "succeeded" } },
  });
  expect(sim.movements().map(({ kind }) => kind)).toEqual(["payout", "payout_cancel"]);
});
