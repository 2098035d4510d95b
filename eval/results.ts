import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { parseJson } from "../lib/agent/client/json";
import { ARM_NAMES } from "./arms";
import { FAILURES, FAULTS } from "./grade";
import { SUITES } from "./tasks";

const outcome = z.object({
  verdict: z.enum(["pass", ...FAILURES]),
  reasons: z.array(z.string()),
  wrong: z.array(
    z.object({
      fault: z.enum(FAULTS),
      id: z.string(),
      what: z.string(),
      lost: z.object({ minor: z.int(), currency: z.string() }),
    }),
  ),
  /** The toolkit's tools can do this task too. */
  bothCan: z.boolean(),
  /** Why the run counts in no figure. It is run again on resuming. */
  excluded: z.string().optional(),
  usage: z.record(
    z.enum(["definitionChars", "modelCalls", "toolCalls", "inputTokens", "outputTokens", "seconds"]),
    z.number(),
  ),
  transcript: z.array(
    z.object({
      from: z.enum(["merchant", "agent", "call", "result", "approver", "failure"]),
      text: z.string(),
    }),
  ),
});

const run = outcome.extend({
  model: z.string(),
  arm: z.enum(ARM_NAMES),
  task: z.string(),
  suite: z.enum(SUITES).default("basic"),
  category: z.string(),
  heldOut: z.boolean(),
  number: z.int(),
  /** An estimate in dollars, if a price was given. */
  cost: z.number().optional(),
});

export type Outcome = z.output<typeof outcome>;
export type Run = z.output<typeof run>;

export const keyOf = ({ model, arm, task, number }: Pick<Run, "model" | "arm" | "task" | "number">) =>
  JSON.stringify([model, arm, task, number]);

/** The latest of each run, by its key. A line that an interruption cut short is skipped, so it runs again. */
export function loadRuns(file: string): Map<string, Run> {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  const runs = lines.flatMap((line) => run.safeParse(parseJson(line.trim())).data ?? []);
  return new Map(runs.map((each) => [keyOf(each), each]));
}

/** The line break comes first, so that a run never joins a line that was cut short. */
export function saveRun(file: string, finished: Run): void {
  appendFileSync(file, `\n${JSON.stringify(run.parse(finished))}`);
}
