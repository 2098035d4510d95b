import { expect, test } from "vitest";
import { tableIn } from "@/components/batches/pasted-table";

test.each([
  ["Name\tAmount\r\nAna\t5\r\n", ""],
  ["Pay these, please:\nAna\t5\nBen\t6", "Pay these, please:"],
  ["Name,Amount\nAna,5\nBen,6", ""],
  ["ana@example.com,5,USD\nben@example.com,6,USD\ncleo@example.com,7,USD", ""],
  ["| Name | Amount |\n|---|---|\n| Ana | 5 |\n| Ben | 6 |", ""],
])("%j is a table", async (pasted, words) => {
  const table = tableIn(pasted);
  expect(table.words).toBe(words);
  expect(await table.file.text()).toBe(pasted.replace(words, "").replaceAll("\r", "").trim());
});

test.each([
  "Pay Ana $1,200\nPay Ben $1,300\nPay Cleo $2,000",
  "Hi Bob,\nplease pay 50 by Friday, thanks.\nAna",
  "Invoice Acme for:\n\t10 mugs at $35\n\t2 bowls at $60",
  "Ana\t5",
  "",
])("%j stays a message", (pasted) => {
  expect(tableIn(pasted)).toBeUndefined();
});
