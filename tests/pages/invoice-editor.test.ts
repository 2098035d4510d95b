import { expect, test } from "vitest";
import {
  blankDraft,
  createArguments,
  draftOf,
  partsOf,
  updateArguments,
} from "@/components/invoices/editor/draft";
import { previewOf } from "@/components/invoices/editor/preview";
import { invoicingShop } from "../tools/invoicing";

const line = (key, name, quantity, unit_price, taxable = true) => ({
  key,
  name,
  quantity,
  unit_price,
  taxable,
});

const FULL = {
  ...blankDraft("USD"),
  customer: "Acme",
  items: [
    line(0, "Tiles", "7.5", "19.99"),
    line(1, "Permit", "", "$1,250", false),
    line(2, "Credit", "3", "(3.35)"),
  ],
  tax_percent: "8.875",
  discount: "12.5%",
  shipping: "9",
  minimum_payment: "33%",
  due_date: "2026-07-01",
  reference: "PO-7",
  cc: "a@acme.example, b@acme.example",
  note: "Thanks",
};

/** Saves `changes` as the editor does, and gives its preview beside what the simulator then holds. */
async function edit({ call }, invoice, changes) {
  const read = async () => (await call("invoice_status", { invoice })).result;
  const before = await read();
  const draft = { ...draftOf(before), ...changes };
  const args = updateArguments(draft, draftOf(before));
  const { error } = await call("invoice_update", JSON.parse(JSON.stringify({ invoice, ...args })));
  expect(error).toBeUndefined();
  const { figures } = previewOf(draft, args.tax_percent, partsOf(before));
  return { draft, figures, saved: draftOf(await read()) };
}

test.each([
  [{ note: "", reference: "", cc: "" }],
  [{ tax_percent: "", discount: "", shipping: "" }],
  [{ minimum_payment: "" }],
  [{ minimum_payment: "", allow_partial: false }],
  [{ tax_percent: "20", discount: "5.00" }],
  [{ currency: "EUR" }],
  [{ customer: "Acme Holdings" }],
  [{ email: "new@acme.example" }],
  [{ items: [line(0, "Permit", "1.1250", "1250.00"), line(1, "Tiles", "2", "5.00", false)] }],
])("after the edit %j the invoice reads as the editor did, at the preview's total", async (changes) => {
  const kit = await invoicingShop();
  await kit.call("invoice_create", createArguments(FULL));
  const [invoice] = kit.invoices();
  expect(previewOf(FULL, FULL.tax_percent).figures.total.minor).toBe(invoice.minor);

  const { draft, figures, saved } = await edit(kit, invoice.id, changes);
  expect(figures.total).toEqual({ minor: invoice.minor, currency: invoice.currency });
  // With no tax at all, nothing marks a line as untaxed.
  const items = draft.items.map((each) => ({ ...each, taxable: each.taxable || !draft.tax_percent }));
  expect(saved).toEqual({ ...draft, items });
});

test("lines keep the rates, description and discount that they were given at PayPal", async () => {
  const kit = await invoicingShop();
  const invoice = kit.existing({
    draft: true,
    items: [
      { name: "Wine,  red", price: "20.00", taxPercent: "20" },
      { name: "Bread", price: "10.00", taxPercent: "5" },
    ],
  });
  Object.assign(invoice.document.items[0], { description: "2019", discount: { percent: "50" } });
  invoice.minor = 2250;
  const items = [line(0, "Wine,  red", "3", "20.00"), line(1, "Bread", "1", "10.00")];
  const { figures } = await edit(kit, invoice.id, { items });
  expect([figures.total.minor, invoice.minor]).toEqual([4650, 4650]);
  expect(invoice.document.items[0].description).toBe("2019");
});

test("the preview names every figure that cannot be read, and gives no total", () => {
  const items = [line(0, "", "0", "5"), line(1, "", "1", ""), line(2, "Mug", "1", "")];
  const { figures, faults } = previewOf({ ...FULL, items, shipping: "€4" }, "8,5");
  expect(figures).toBeUndefined();
  expect(Object.keys(faults).sort()).toEqual([
    "items.0.name",
    "items.0.quantity",
    "items.1.unit_price",
    "shipping",
    "tax_percent",
  ]);
});

test("a name that fits several customers is an error of its field, which lists them", async () => {
  const { sim, call } = await invoicingShop();
  sim.given.sale({ name: "Acme Labs", email: "pay@labs.example" });
  const { error } = await call("invoice_create", createArguments(FULL));
  expect(error.details.arguments).toEqual({ customer: expect.stringMatching(/Acme Corp.*Acme Labs/) });
});
