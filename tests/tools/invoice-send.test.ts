import { expect, test } from "vitest";
import { SECOND_MS } from "@/lib/shared/time";
import { TOOLS } from "@/lib/tools/registry";
import { invoicingShop } from "./invoicing";

async function parked() {
  const kit = await invoicingShop();
  const draft = kit.existing({ draft: true, number: "INV-0042" });
  return { ...kit, draft, asked: await kit.call("invoice_send", { invoice: 42 }) };
}

test("twenty Confirms at once send one email", async () => {
  const { confirm, asked, emails } = await parked();
  const outcomes = await Promise.allSettled(Array.from({ length: 20 }, () => confirm(asked)));
  expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
  expect(emails()).toEqual(["invoice to ap@acme.example"]);
});

test.each([
  [{ amount: "900" }, "was $100.00, is now $900.00"],
  [{ email: "other@example.com" }, "other@example.com"],
])(
  "a draft changed at PayPal by %j after its card was drawn is stale, and nothing is sent",
  async (edit, words) => {
    const { sim, confirm, reload, draft, asked, emails } = await parked();
    sim.given.invoiceEdited(draft.id, edit);
    await expect(confirm(asked)).rejects.toMatchObject({
      code: "stale",
      message: expect.stringContaining(words),
    });
    expect((await reload(asked)).status).toBe("cancelled");
    expect(emails()).toEqual([]);
  },
);

test("while PayPal cannot be read, the card stays and nothing is sent", async () => {
  const { sim, confirm, reload, asked, emails } = await parked();
  sim.faults.add({ on: "invoice.get", kind: "status", times: Infinity });
  await expect(confirm(asked)).rejects.toMatchObject({ code: "paypal_unavailable" });
  expect((await reload(asked)).status).toBe("pending");
  expect(emails()).toEqual([]);
});

test.each(["lose_reply", "status_after", "in_progress", "disconnect"])(
  "after %s it is unknown, then settles with one email",
  async (kind) => {
    const { sim, call, confirm, reload, work, draft, asked, emails } = await parked();
    sim.faults.add({ on: "invoice.send", kind });
    expect((await confirm(asked)).status).toBe("unknown");
    expect((await call("invoice_send", { invoice: draft.id, repeat: true })).repeated).toBe(true);
    await work(15 * SECOND_MS);
    expect((await reload(asked)).status).toBe("succeeded");
    expect(emails()).toHaveLength(1);
  },
);

test("a sending that never arrived is not resent once the draft has been edited", async () => {
  const { sim, confirm, reload, work, draft, asked, emails } = await parked();
  sim.faults.add({ on: "invoice.send", kind: "disconnect" });
  await confirm(asked);
  sim.given.invoiceEdited(draft.id, { amount: "900" });
  await work(15 * SECOND_MS);
  expect((await reload(asked)).status).toBe("unknown");
  expect(emails()).toEqual([]);
});

test("an invoice that has gone out is not sent again, and the error names the reminder", async () => {
  const { call, existing } = await invoicingShop();
  const { error } = await call("invoice_send", { invoice: existing().id });
  expect(error).toMatchObject({ code: "wrong_status", message: expect.stringContaining("invoice_remind") });
});

test.each([
  ["invoice_send", {}],
  ["invoice_update", { amount: "5" }],
  ["invoice_remind", {}],
  ["invoice_cancel", {}],
  ["invoice_mark_paid", {}],
])("to %s, an id that is a path is no such invoice", async (tool, args) => {
  const { call, sim } = await invoicingShop();
  const { error } = await call(tool, { invoice: "../../payments/captures/X/refund?", ...args });
  expect(error).toMatchObject({ code: "not_found", message: expect.stringMatching(/^No such invoice/) });
  expect(sim.requests.filter(({ path }) => path.includes("refund"))).toEqual([]);
});

test("the smallest arguments that a schema allows are taken, or the error says which to add", async () => {
  const { call, existing } = await invoicingShop();
  const invoice = existing({ draft: true }).id;
  const answers = {};
  for (const { name, input } of TOOLS.filter(
    (tool) => tool.name.startsWith("invoice_") && tool.effect !== "reads",
  )) {
    const { status, error } = await call(name, input.safeParse({}).success ? {} : { invoice });
    answers[name] = error?.message.match(/"(\w+)"/)?.[1] ?? status;
  }
  expect(answers).toEqual({
    invoice_create: "amount",
    invoice_update: "amount",
    invoice_remind: "invoice",
    invoice_send: "pending",
    invoice_cancel: "pending",
    invoice_mark_paid: "pending",
  });
});
