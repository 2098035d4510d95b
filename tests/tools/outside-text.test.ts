import { expect, test } from "vitest";
import { givenIn } from "@/lib/tools/given";
import { TOOLS } from "@/lib/tools/registry";
import { runTool } from "@/lib/tools/run-tool";
import { OWNER, testShop } from "../support/shop";

// Free text in a result is an outsider's until its tool says otherwise. A new field must be declared in the
// tool's `outsideText`, or be listed here as written by PayPilot, PayPal or the shop.

const OURS = ["notice", "summary", "meaning"];
const OURS_BY_TOOL = {
  account_summary: ["net_means"],
  customer_list: ["saved_method"],
  dispute_list: ["reason", "stage", "outcome"],
  invoice_list: ["reference"],
  invoice_status: ["reference", "item", "description", "note", "memo"],
  payment_search: ["interval"],
  report: ["means", "more"],
  payment_status: ["reason", "outcome", "asks_for", "carrier", "reply", "parcels", "files"],
};

/** Stands in everything that a buyer can write. */
const PLANTED = /planted \w+ 7/g;
const planted = (where) => `planted ${where} 7`;

async function plantedShop() {
  const world = await testShop({ sample: true });
  const { given } = world.sim;
  const person = { name: planted("name"), contact: planted("contact"), email: "eve@buyer.example" };
  const sale = () => ({
    ...person,
    amount: "95.00",
    note: planted("note"),
    item: planted("item"),
    daysAgo: 0.5,
  });
  const paid = given.sale({ ...sale(), reference: planted("reference") });
  const dispute = given.dispute(given.sale(sale()).id, { message: planted("message") });
  const invoice = given.invoice({ ...person, amount: "60.00", number: "9001" });
  const refund = given.refund(paid.id, { amount: "5.00", daysAgo: 0.4 });
  const hold = given.hold(sale());
  const subscription = given.subscription({ ...person, amount: "20.00" });
  given.savedMethod(sale());
  const { action } = await world.call("refund_payment", { payment: paid.id, amount: "90" });
  const ids = [
    paid.id,
    paid.orderId,
    dispute.id,
    invoice.id,
    refund.id,
    hold.id,
    subscription.id,
    action.action_id,
  ];
  const customer = person.email;
  const calls = {
    invoice_status: [{ invoice: "9001" }, { invoice: "1011" }],
    payment_search: ["received", "refund", "sent", "hold", "subscription"].map((kind) => ({ kind })),
    payment_status: ids.map((id) => ({ id })),
    customer_list: [{}, { query: customer }],
    report: ["item", "customer", "vendor"].map((by) => ({
      of: by === "vendor" ? "paid_out" : "sales",
      by,
      from: "2026-06-14",
      to: "2026-06-15",
    })),
  };
  const writes = {
    refund_payment: { payment: paid.id, amount: "1" },
    payment_charge: { customer, amount: "5" },
    hold_capture: { hold: hold.id, amount: "5" },
    subscription_create: { customer, amount: "5", interval: "month" },
    subscription_cancel: { subscription: subscription.id },
    invoice_create: { customer, amount: "5" },
    invoice_remind: { invoice: "9001" },
    invoice_mark_paid: { invoice: "9001", amount: "5" },
    dispute_respond: { dispute: dispute.id, response: "accept" },
    tracking_add: { payment: paid.id, carrier: "UPS", number: "1Z999AA10123456784" },
  };
  const answer = async (name, args) =>
    (await runTool(world.shop, { caller: OWNER, channel: "http" }, name, args)).forModel;
  return { ...world, calls, writes, answer };
}

/** The names of the fields, at any depth, whose text has more than one word. */
function freeText(value, key) {
  if (typeof value === "string") return /\s/.test(value) ? [key] : [];
  return Object.entries(value ?? {}).flatMap(([name, child]) =>
    freeText(child, Array.isArray(value) ? key : name),
  );
}

function faultsIn({ name, outsideText = {} }, answer) {
  const { by = [], notes = [], other = [] } = outsideText;
  const traced = JSON.stringify(givenIn(name, answer).flatMap(({ texts }) => texts.map(({ text }) => text)));
  const known = [...by, ...notes, ...other, ...OURS, ...(OURS_BY_TOOL[name] ?? [])];
  // A card's counterparty counts as an outsider's for every tool, wherever the result repeats it.
  const rest = (_, value) => (value === answer.action?.counterparty ? undefined : value);
  const undeclared = freeText(JSON.parse(JSON.stringify(answer.result ?? {}, rest))).filter(
    (field) => !known.includes(field),
  );
  const escaped = (JSON.stringify(answer).match(PLANTED) ?? []).filter((text) => !traced.includes(text));
  return [...new Set([...undeclared, ...escaped])].map((fault) => `${name}: ${fault}`);
}

test("every reading tool declares all the free text in its results", async () => {
  const { calls, answer } = await plantedShop();
  const [faults, seen] = [[], new Set()];
  for (const tool of TOOLS.filter(({ effect }) => effect === "reads")) {
    for (const args of calls[tool.name] ?? [{}]) {
      const given = await answer(tool.name, args);
      expect([tool.name, given.error]).toEqual([tool.name, undefined]);
      faults.push(...faultsIn(tool, given));
      for (const text of JSON.stringify(given).match(PLANTED) ?? []) seen.add(text);
    }
  }
  expect(faults).toEqual([]);
  expect(seen).toEqual(new Set(["name", "contact", "note", "item", "reference", "message"].map(planted)));
});

test("so does a write, whose result a model gets when it goes at once or is asked for again", async () => {
  const { writes, answer, confirm } = await plantedShop();
  const faults = [];
  for (const [name, args] of Object.entries(writes)) {
    const { action, error } = await answer(name, args);
    expect([name, error]).toEqual([name, undefined]);
    if (action.status === "pending")
      await confirm(
        action,
        action.warnings.map(({ code }) => code),
      );
    faults.push(
      ...faultsIn(
        TOOLS.find((tool) => tool.name === name),
        await answer(name, args),
      ),
    );
  }
  expect(faults).toEqual([]);
});

test("a field that is not declared is found", () => {
  const answer = { result: { payments: [{ name: "Bo Lind", gift_message: planted("gift") }] } };
  expect(
    faultsIn(
      TOOLS.find(({ name }) => name === "payment_search"),
      answer,
    ),
  ).toEqual(["payment_search: gift_message", "payment_search: planted gift 7"]);
});
