import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPolicyFile } from "@/lib/policy/source";
import { scratchFolder } from "../support/store";

const clean = `{
  "version": 1,
  "payout": { "max_per_24h": { "USD": "1000.00" } },
  "vendors": [{ "name": "Café Zoë", "email": "pay@zoe.example" }]
}
`;

function read(content) {
  const path = join(scratchFolder(), "policy.json");
  writeFileSync(path, content);
  return readPolicyFile(path);
}

test.each([
  ["a byte-order mark", `\ufeff${clean}`],
  ["Windows line ends", clean.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le").swap16()],
  ["an address in capitals, with spaces around it", clean.replace("pay@zoe", " Pay@Zoe")],
  ["a comment", `// Reviewed in June\n${clean}`],
  ["a comma after the last entry", clean.replace("}]", "},],")],
  ["a version in quotes", clean.replace(": 1,", ': "1",')],
  ["a no-break space in a name", clean.replace("Café ", "Café\u00a0")],
  ["a line break in a name", clean.replace("Café ", "Café\\n")],
])("%s is no mistake", (_case, content) => {
  expect(read(content)).toEqual(read(clean));
  expect(read(content).vendors).toEqual([{ name: "Café Zoë", email: "pay@zoe.example" }]);
});

test.each([
  ["a missing comma", clean.replace("1,", "1"), "line 3"],
  [
    "a key given twice",
    clean.replace('"vendors"', '"payout": {},\n"vendors"'),
    'line 4: "payout" is given twice',
  ],
  [
    "Windows-1252",
    Buffer.from(clean.replace("Café Zoë", "O\x92Neil"), "latin1"),
    "line 4: this is not UTF-8",
  ],
  ["UTF-16 without its mark", Buffer.from(clean, "utf16le"), "save it with the encoding UTF-8"],
  ["a figure that reads two ways", clean.replace("1000.00", "1.000"), 'USD: "1.000" can be read two ways'],
  ["such a figure without quotes", clean.replace('"1000.00"', "10.000"), "10000 or 10.00"],
  ["nothing", "", "line 1"],
  ["a misspelt cap", clean.replace("max_per_24h", "max_per_day"), "payout.max_per_day: is not a field"],
  ["a comma in a figure", clean.replace("1000.00", "10,00"), "payout.max_per_24h.USD"],
  ["a negative cap", clean.replace("1000.00", "-1"), "payout.max_per_24h.USD"],
  ["an unknown currency", clean.replace("USD", "US"), "payout.max_per_24h.US"],
  [
    "a limit with no daily cap",
    clean.replace("max_per_24h", "auto_approve_up_to"),
    "needs a max_per_24h in USD",
  ],
  ["a bad address", clean.replace("pay@", "pay "), "vendors.0.email"],
  [
    "a vendor twice",
    clean.replace("}]", '}, { "name": "cafe zoe", "email": "b@b.example" }]'),
    "vendors.1.name",
  ],
  ["a NUL in a name", clean.replace("Zoë", "Zoë\\u0000"), "vendors.0.name: holds a control character"],
  ["a vendor without a name", clean.replace('"name": "Café Zoë", ', ""), "vendors.0.name: is missing"],
  ["a later version", clean.replace(": 1,", ": 2,"), "version: must be 1"],
])("%s makes the policy unavailable, and is named", (_case, content, named) => {
  expect(() => read(content)).toThrow(
    expect.objectContaining({ code: "policy_unavailable", message: expect.stringContaining(named) }),
  );
});

test("a price's currency may be in any case, and a life in quotes", () => {
  const catalog = [{ name: "Mug", price: { value: "5", currency: " usd " } }];
  expect(read(JSON.stringify({ version: 1, catalog, approvals: { ttl_seconds: "3600" } }))).toMatchObject({
    catalog: [{ price: { currency: "USD" } }],
    approvals: { ttl_seconds: 3600 },
  });
});

test("a missing file is never taken for no policy", () => {
  expect(() => readPolicyFile(join(scratchFolder(), "gone.json"))).toThrow("there is no such file");
});
