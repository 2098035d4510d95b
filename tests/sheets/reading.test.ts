import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chooseColumns } from "@/lib/features/batches/columns";
import { moneyIn, readRows } from "@/lib/features/batches/sheet-rows";
import { readSheet } from "@/lib/features/batches/sheets/read-sheet";
import { formatMoney } from "@/lib/shared/money";
import { workbook, zip } from "../support/workbook";

async function read(file, { kind = "payout", tab, asked } = {}) {
  const sheet = await readSheet(Buffer.from(file), tab);
  return readRows(kind, sheet, chooseColumns(kind, sheet), { asked, own: "USD" });
}

/** Each row as "vendor amount", or why it is left out, and then the warnings. */
async function payees(file, options) {
  const { rows, warnings } = await read(file, options);
  const told = ({ args, error }) => error?.message ?? `${args.vendor} ${formatMoney(moneyIn(args, "USD"))}`;
  return [...rows.map(told), ...warnings.map(({ message }) => message)];
}

const amounts = (cells, gap = "\t") =>
  payees(`Name${gap}Amount\n${cells.map((cell) => `A${gap}${cell}`).join("\n")}`);
const CLEAN = "Name,Amount\nZoë Müller,1250.50\nTotal Cleaning,80\n";

test.each(
  Object.entries({
    clean: CLEAN,
    "a byte-order mark and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    "Windows-1252": Buffer.from(CLEAN, "latin1"),
    "Excel's Unicode text": Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le"),
    "semicolons and decimal commas": "sep=;\nEmpfänger;Betrag\nZoë Müller;1.250,50\nTotal Cleaning;80,-",
    "no-break spaces": "Nom;Montant\nZoë Müller;1\u202f250,50\nTotal Cleaning;80",
    "signs and quoted thousands":
      'PAYEE NAME , "Amount (USD)"\nZoë Müller, "$1,250.50"\nTotal Cleaning, $ 80.00 ',
    "a title, gaps, a total and a footer":
      'Pay run, December\nPrepared,2026-12-01\n\nVendor,Amount,\nZoë Müller,1250.50,\n,,\nTotal Cleaning,80,\nTOTAL:,"1,330.50",\nChecked by Ana,,\n,,\n,,',
    "subtotals and a repeated header":
      "Name,Amount\nZoë Müller,1250.50\nSubtotal,1250.50\nName,Amount\nTotal Cleaning,80\nSubtotal,80\nGrand total,1330.50",
    "a sum with no label": "Name,Amount\nZoë Müller,1250.50\nTotal Cleaning,80\n,1330.50",
    "a Markdown table": "| Name | Amount |\n|---|--:|\n| Zoë Müller | 1,250.50 |\n| Total Cleaning | 80 |",
    "a workbook beside its instructions": workbook({
      "Read me": [["How to fill this in"], ["One row each"]],
      June: [
        ["Pay run"],
        [],
        ["Name", "Amount"],
        ["Zoë Müller", [1250.5000000000002, "[$$-409]#,##0.00"]],
        ["Total Cleaning", "80"],
      ],
    }),
  }),
)("the same pay run, saved with %s", async (_, file) => {
  expect(await payees(file)).toEqual(["Zoë Müller $1,250.50", "Total Cleaning $80.00"]);
});

describe("a column of amounts is read one way", () => {
  test("which its other cells decide", async () => {
    expect(await amounts(["1.250", "12,50"])).toEqual(["A $1,250.00", "A $12.50"]);
    expect(await amounts(["1,250", "12.50"], ";")).toEqual(["A $1,250.00", "A $12.50"]);
    expect(await amounts(["1,250", "300"])).toEqual(["A $1,250.00", "A $300.00"]);
  });

  test("and where they do not, the row says so", async () => {
    const twoWays = expect.stringMatching(/^Amount: "1.250" can be read two ways, as 1250 or 1.25,/);
    expect(await amounts(["1.250", "300"])).toEqual([twoWays, "A $300.00"]);
    expect(await amounts(["1,250"], ";")).toEqual([twoWays]);
    expect(await amounts(["1.50", "2.50", "3,50", "1,250"])).toEqual([
      "A $1.50",
      "A $2.50",
      'Amount: "3,50" is not written like the rest of its column, which has a decimal point.',
      twoWays,
    ]);
  });

  test("in any locale's format", async () => {
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "es-ES", "pt-BR", "sv-SE");
    const cents = fc.array(fc.integer({ min: 1, max: 1e9 }), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(
      locales,
      cents,
      fc.constantFrom("\t", ";"),
      async (locale, minors, gap) => {
        const { format } = new Intl.NumberFormat(locale, { style: "currency", currency: "EUR" });
        expect(
          await amounts(
            minors.map((minor) => format(minor / 100)),
            gap,
          ),
        ).toEqual(minors.map((minor) => `A ${formatMoney({ minor, currency: "EUR" })}`));
      },
    );
    await fc.assert(property, { seed: 14, numRuns: 150 });
  });

  test("an unquoted thousands separator does not pay the thousands alone", async () => {
    const split = expect.stringContaining("more cells than there are headings");
    expect(await amounts(["1,250.00", "80"], ",")).toEqual([split, "A $80.00"]);
    expect(await payees("Name,Amount,Memo\nA,1,250.00,\nB,12,50,Rent")).toEqual([split, split]);
  });
});

test("a currency comes from the cell, its column, the heading or the call", async () => {
  expect(await payees("Name,Amount,Currency\nA,£5,\nB,6,cad")).toEqual(["A £5.00", "B CA$6.00"]);
  expect(await payees("Name;Betrag in €\nA;5")).toEqual(["A €5.00"]);
  await expect(payees("Name,Amount (EUR)\nA,5", { asked: "USD" })).rejects.toMatchObject({
    code: "currency_mismatch",
  });
  await expect(payees("Name,Amount (cents)\nA,500")).rejects.toThrow(
    /No heading says which column is "amount"/,
  );

  const inEuros = workbook({
    Run: [
      ["Name", "Amount"],
      ["A", [5, "#,##0.00 [$€-407]"]],
    ],
  });
  await expect(payees(inEuros)).rejects.toThrow(/shows amounts with €, and your currency is USD/);
  expect(await payees(inEuros, { asked: "EUR" })).toEqual(["A €5.00"]);
});

test("a column of dates is read one way, or asks", async () => {
  const due = async (...cells) => {
    const { rows } = await read(`Client;Amount;Due date\n${cells.map((cell) => `A;1;${cell}`).join("\n")}`, {
      kind: "invoice",
    });
    return rows.map(({ args, error }) => error?.message ?? args.due_date);
  };
  expect(await due("1/2/2027", "13/2/27")).toEqual(["2027-02-01", "2027-02-13"]);
  expect(await due("1/2/2027", "2/13/2027 0:00")).toEqual(["2027-01-02", "2027-02-13"]);
  expect(
    new Set(await due("01.02.2027", "Feb 1, 2027", "1-Feb-27", "2027/02/01", "1. Februar 2027")),
  ).toEqual(new Set(["2027-02-01"]));
  expect(await due("1/2/2027", "3/3/2027", "31/2/2027")).toEqual([
    expect.stringMatching(/two ways.*2027-02-01 or 2027-01-02/),
    "2027-03-03",
    expect.stringContaining("is not a date"),
  ]);
});

describe("a workbook", () => {
  test("gives its dates and percentages as it shows them, and no rounded tracking number", async () => {
    const dues = [
      ["Member", "Amount", "Tax rate", "Due"],
      ["A", 45, [0.0825, "0.00%"], [46419, "dd/mm/yyyy"]],
    ];
    const { rows } = await read(workbook({ Dues: dues }), { kind: "invoice" });
    expect(rows[0].args).toMatchObject({ amount: "45", tax_percent: "8.25%", due_date: "2027-02-01" });

    const parcels = [
      ["Order", "Carrier", "Tracking"],
      [5521, "USPS", 9.40011e21],
      [5522, "DHL", 1234567890],
    ];
    const tracked = await read(workbook({ Parcels: parcels }), { kind: "tracking" });
    expect(tracked.rows.map(({ args, error }) => error?.message ?? args.number)).toEqual([
      expect.stringContaining("9.40011E+21"),
      "1234567890",
    ]);
  });

  test("with two lists asks which", async () => {
    const list = (amount) => [
      ["Name", "Amount"],
      ["A", amount],
    ];
    const file = workbook({ May: list(5), June: list(6) });
    await expect(payees(file)).rejects.toMatchObject({
      code: "ambiguous",
      details: { sheets: ["May", "June"] },
    });
    expect(await payees(file, { tab: "June" })).toEqual(["A $6.00"]);
  });

  test.each([
    ["unpacks to a huge one", () => workbook({ A: " ".repeat(40e6) })],
    ["does so under a small stated size", () => workbook({ A: " ".repeat(40e6) }, { statedSize: 100 })],
    ["states a huge size", () => workbook({ A: [["Name"]] }, { statedSize: 2e9 })],
    [
      "has one cell in its far corner",
      () => workbook({ A: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }),
    ],
  ])("that is small and %s is refused", async (_, make) => {
    const file = make();
    expect(file.length).toBeLessThan(100_000);
    await expect(readSheet(file)).rejects.toMatchObject({ code: "body_too_large" });
  });
});

test.each([
  ["", /is empty/],
  ["Name,Amount\n,\n", /headings, and no rows/],
  ['Name,Amount\nAna,5\n"Ben,6\nCleo,7', /Row 3 has a quotation mark that is never closed/],
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), /old .xls workbook/],
  [Buffer.from("89504e470d0a1a0a0000", "hex"), /not a CSV, TSV or .xlsx file/],
  [zip({ "content.xml": "<document/>" }), /not an .xlsx workbook/],
  [workbook({ A: [["Name", "Amount"]] }).subarray(0, 200), /damaged/],
])("a file that cannot be read says why: %#", async (file, why) => {
  await expect(readSheet(Buffer.from(file))).rejects.toMatchObject({
    code: "file_unusable",
    message: expect.stringMatching(why),
  });
});

test("rows keep the numbers that a spreadsheet gives them", async () => {
  const { rows } = await read('Title\n\nName,Amount,Memo\nA,1,"two\nlines"\n\nB,2,');
  expect(rows.map(({ row }) => row)).toEqual([4, 6]);
});

test("a download of PayPal's refunds by transaction, and not by its invoice number or fee", async () => {
  const download =
    '"Fecha","Divisa","Bruto","Comisión","Neto","Id. de transacción","Nombre","Invoice Number",,,\n"2/1/2020","EUR","1.049,37","-1,78","1.047,59","TID1","Ana","W-7"';
  expect((await read(download, { kind: "refund" })).rows[0].args).toEqual({
    payment: "TID1",
    customer: "Ana",
    amount: "1049.37",
    currency: "EUR",
  });
});

test("headings that are unknown are still found under a title", async () => {
  const file = "Bank: 10,Agency: 7,From: 1/4/20,,\nBalance,,,5,\nDag,Wie,Wat,Af,Bij\n1/4/20,Ana,Huur,50,";
  expect((await readSheet(Buffer.from(file))).columns).toEqual(["Dag", "Wie", "Wat", "Af", "Bij"]);
});

test("no column that bears on money is passed over for its heading", async () => {
  const { rows } = await read("Name,Amount,Paid in,Send to\nA,5,EUR,a@example.com");
  expect(rows[0].args).toMatchObject({ currency: "EUR", email: "a@example.com" });
  await expect(read("Order,Give back\n5521,10", { kind: "refund" })).rejects.toThrow(
    /"amount" could be "Give back", or "none"/,
  );
});
