import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readEnvFile } from "@/lib/server/env-file";
import { environment } from "@/lib/server/settings";
import { scratchFolder } from "../support/store";

const CLEAN = "PAYPAL_MODE=live\nPAYPILOT_API_KEY=a#b=c\n";

function read(contents) {
  const path = join(scratchFolder(), ".env");
  writeFileSync(path, contents);
  return readEnvFile(path);
}

describe(".env", () => {
  test.each([
    ["clean", CLEAN],
    ["with Windows line ends", CLEAN.replaceAll("\n", "\r\n")],
    ["behind a byte-order mark", `\ufeff${CLEAN}`],
    ["in UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["in UTF-16, big end first", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
    ["as a shell script", "export PAYPAL_MODE='live'\nexport PAYPILOT_API_KEY=\"a#b=c\""],
    ["with spaces and comments", "# ours\n\n PAYPAL_MODE = live # at last\nPAYPILOT_API_KEY=a#b=c  "],
    ["with curly quotes", "PAYPAL_MODE=“live”\nPAYPILOT_API_KEY=‘a#b=c’"],
    ["before the template's blank lines", `${CLEAN}PAYPILOT_API_KEY=\nPAYPAL_MODE="" # to do\nPAYPILOT_URL=`],
    ["with a line twice", `${CLEAN}PAYPAL_MODE='live'`],
    ["among another program's lines", `OTHER="open\nquote"\n${CLEAN}`],
  ])("reads the same %s", (_, contents) => {
    expect(read(contents)).toEqual({
      values: { PAYPAL_MODE: "live", PAYPILOT_API_KEY: "a#b=c" },
      faults: [],
    });
  });

  test.each(["PAYPILOT_API_KEY=hunter2", "PAYPILOT_APPROVER_KEY: hunter2", 'PAYPILOT_APPROVER_KEY="hunter2'])(
    "%s is reported by its line, not dropped and not quoted",
    (line) => {
      const { faults } = read(`${CLEAN}${line}`);
      expect(faults).toEqual([expect.stringContaining("line 3")]);
      expect(faults[0]).not.toContain("hunter2");
    },
  );

  test.each([
    ["Windows-1252", Buffer.from(`${CLEAN}PAYPILOT_DATA_DIR=données`, "latin1"), 3],
    ["UTF-16 without its mark", Buffer.from(CLEAN, "utf16le"), 1],
  ])("in %s is refused, saying how to save it", (_, contents, line) => {
    expect(read(contents)).toEqual({
      values: {},
      faults: [expect.stringMatching(`line ${line}: .* save it with the encoding UTF-8`)],
    });
  });

  test("gives way to the environment, but not to a blank there", () => {
    const path = join(scratchFolder(), ".env");
    writeFileSync(path, CLEAN);
    expect(environment(path, { PAYPAL_MODE: "sandbox", PAYPILOT_API_KEY: " " })).toEqual({
      PAYPAL_MODE: "sandbox",
      PAYPILOT_API_KEY: "a#b=c",
    });
  });

  test("need not exist", () => {
    expect(readEnvFile(join(scratchFolder(), ".env"))).toEqual({ values: {}, faults: [] });
  });
});
