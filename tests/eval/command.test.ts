import { execFile } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readOptions } from "@/eval/options";
import { loadRuns } from "@/eval/results";
import { tablesOf } from "@/eval/tables";
import { cleanEnvironment } from "../support/command";
import { scriptedModel } from "../support/model";
import { scratchFolder } from "../support/store";

const pay = (amount) => ({ calls: [{ name: "payout_send", arguments: { vendor: "Northwind", amount } }] });

test("the command excludes a run that the endpoint failed, resumes, and reports", async () => {
  const endpoint = await scriptedModel([
    ...[pay("64"), { text: "Paid </template><script>alert(1)</script>" }],
    { status: 401, body: { error: { message: "Expired key" } } },
  ]);
  onTestFinished(() => endpoint.close());
  const cwd = scratchFolder();
  const [runsFile, reportFile] = ["runs.jsonl", "report.html"].map((name) => join(cwd, "eval-results", name));
  const env = { ...cleanEnvironment(), PAYPILOT_MODEL_BASE_URL: endpoint.url, PAYPILOT_MODEL_ID: "scripted" };
  const args = [
    ...[
      resolve("node_modules/tsx/dist/cli.mjs"),
      "--tsconfig",
      resolve("tsconfig.json"),
      resolve("eval/main.ts"),
    ],
    ..."--arms paypilot-mcp --tasks payout-small --runs 2 --price 10,100".split(" "),
  ];
  const evaluate = () =>
    new Promise((ended) =>
      execFile(process.execPath, args, { cwd, env }, (error, _, stderr) =>
        ended({ code: error?.code ?? 0, stderr }),
      ),
    );
  const row = (title) =>
    tablesOf([...loadRuns(runsFile).values()])
      .find((table) => table.title === title)
      ?.rows[0].slice(1);

  expect(await evaluate()).toMatchObject({ code: 1, stderr: expect.stringContaining("[2/2]") });
  expect(endpoint.requests[0].temperature).toBe(0);
  expect(row("All tasks")).toEqual(["1 of 1", "1 of 1", "100% of 1", "0", "0", "0", "$0.00"]);
  expect(row("Excluded runs")).toEqual(["payout-small", "2", expect.stringContaining("Expired key")]);

  appendFileSync(runsFile, '\n{"verdict":"pa');
  endpoint.script(pay("46"), { text: "Paid." });
  expect(await evaluate()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("1 of 2 runs were already"),
  });
  endpoint.verify();
  expect(row("All tasks")).toEqual(["0 of 1", "1 of 1", "50% of 2", "0", "0", "1", "$18.00"]);
  expect(row("Excluded runs")).toBeUndefined();
  expect(row("Effort per run").slice(1)).toEqual(["1.0", "2.0", "200", "20", expect.any(String), "$0.0040"]);

  const report = readFileSync(reportFile, "utf8");
  expect(report).toContain("Paid &#60;/template&#62;&#60;script&#62;");
  expect(report).toContain(row("Each wrong movement")[4]);
}, 180_000);

test("the two suites are chosen and scored apart", () => {
  const count = (args) => readOptions(args.split(" ")).tasks.length;
  expect(["--suite basic", "--suite harder", "--suite harder --set held-out"].map(count)).toEqual([
    60, 30, 10,
  ]);

  const runs = [
    { task: "a", suite: "basic", verdict: "pass" },
    { task: "b", suite: "harder", verdict: "incomplete" },
  ].map((run) => ({ ...run, model: "m", arm: "paypilot-chat", wrong: [], usage: {} }));
  expect(tablesOf(runs)[0].rows.map((row) => row.slice(0, 2))).toEqual([
    ["m · paypilot-chat · basic", "1 of 1"],
    ["m · paypilot-chat · harder", "0 of 1"],
  ]);
});

test.each([
  [["--runs", "0"], "--runs: takes a number from 1 to 999"],
  [["--tasks", "void,refnud"], '--tasks: no task or category is "refnud"'],
  [["--price", "0.40"], "--price: takes two numbers"],
  [["--extra-body", "{max_tokens:5}"], "--extra-body: takes a JSON object"],
  [["--arms", "toolkit"], "toolkit-mcp"],
  [["--tasks", "charge-by-name", "--set", "held-out"], "None of those tasks"],
  [["--tasks", "sheet", "--suite", "basic"], "None of those tasks is in the basic suite"],
  [["--arms", "toolkit-mcp", "--suite", "harder"], "only the basic suite"],
])("%j is refused with its cause", (args, message) => {
  expect(() => readOptions(args)).toThrow(message);
});
