import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isUsageError, UsageError } from "../lib/cli/usage";
import { ConfigurationError } from "../lib/server/settings";
import { showFirstCalls } from "./first-calls";
import { agentOf, HELP, type Options, readOptions } from "./options";
import { reportOf } from "./report";
import { keyOf, loadRuns, type Run, saveRun } from "./results";
import { tablesOf } from "./tables";
import { tasksOf } from "./tasks";
import { runTrial } from "./trial";

/** So many excluded runs in a row mean that the endpoint is down, or set up wrongly. */
const GIVE_UP_AFTER = 3;

async function main(options: Options): Promise<number> {
  const [runsFile, reportFile] = [join(options.out, "runs.jsonl"), join(options.out, "report.html")];
  const runs = loadRuns(runsFile);
  if (options["report-only"] && runs.size === 0) throw new UsageError(`There are no runs in ${runsFile}.`);

  const complete =
    options["report-only"] ||
    (await runMissing(options, runs, (run) => {
      mkdirSync(options.out, { recursive: true });
      saveRun(runsFile, run);
      runs.set(keyOf(run), run);
    }));
  writeFileSync(reportFile, reportOf([...runs.values()]));
  const [overall] = tablesOf([...runs.values()]);
  for (const [name, ...figures] of overall?.rows ?? [])
    console.log(
      `\n${name}\n${figures.map((figure, at) => `  ${overall?.columns[at + 1]}: ${figure}`).join("\n")}`,
    );
  console.log(`\nThe report is ${reportFile}.`);
  if (!complete) console.error("The endpoint failed, so some runs are missing. Run this again to resume.");
  return complete ? 0 : 1;
}

/** False if a run was excluded. */
async function runMissing(
  options: Options,
  done: Map<string, Run>,
  save: (run: Run) => void,
): Promise<boolean> {
  const { name: model, agent } = agentOf(options);
  // One arm at a time, so that the endpoint's prompt cache keeps that arm's tools.
  const planned = Array.from({ length: options.runs }, (_, index) => index + 1).flatMap((number) =>
    options.arms.flatMap((arm) => tasksOf(arm, options.tasks).map((task) => ({ number, arm, task }))),
  );
  const missing = planned.filter(({ number, arm, task }) => {
    const earlier = done.get(keyOf({ model, arm, task: task.id, number }));
    return !earlier || earlier.excluded !== undefined;
  });
  console.error(`${model}: ${planned.length - missing.length} of ${planned.length} runs were already done.`);

  let [complete, failing] = [true, 0];
  for (const [index, { number, arm, task }] of missing.entries()) {
    const outcome = await runTrial({ task, arm, agent, confirming: !options["no-approver"] });
    const { usage, excluded, verdict } = outcome;
    const { price } = options;
    const cost = price && (usage.inputTokens * price[0] + usage.outputTokens * price[1]) / 1e6;
    save({
      ...outcome,
      model,
      arm,
      number,
      cost,
      task: task.id,
      suite: task.suite,
      category: task.category,
      heldOut: task.heldOut,
    });
    const result = excluded ? `excluded. ${excluded}` : `${verdict}, ${usage.seconds.toFixed(1)} s`;
    console.error(`[${index + 1}/${missing.length}] ${arm} ${task.id}, run ${number}: ${result}`);
    complete &&= !excluded;
    failing = excluded ? failing + 1 : 0;
    if (failing === GIVE_UP_AFTER) break;
  }
  return complete;
}

try {
  const options = readOptions(process.argv.slice(2));
  if (options.help) console.log(HELP);
  else if (options["first-calls"]) await showFirstCalls(options.tasks, options.arms, agentOf(options).agent);
  else process.exitCode = await main(options);
} catch (error) {
  if (!isUsageError(error) && !(error instanceof ConfigurationError)) throw error;
  console.error(`${error.message}\nRun "npm run eval -- --help" to see how it is used.`);
  process.exitCode = 2;
}
