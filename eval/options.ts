import { parseArgs } from "node:util";
import { z } from "zod";
import { createModel } from "../lib/agent/client/create-model";
import { parseJson } from "../lib/agent/client/json";
import { UsageError } from "../lib/cli/usage";
import { environment, parseSettings } from "../lib/server/settings";
import { ARM_NAMES } from "./arms";
import { SCRIPTS } from "./scripts";
import { SUITES, TASKS, tasksOf } from "./tasks";

const SCRIPT_NAMES = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[];

export const HELP = `Usage: npm run eval -- [options]

Runs merchant tasks against the simulator, with the model that PAYPILOT_MODEL_BASE_URL,
PAYPILOT_MODEL_ID and PAYPILOT_MODEL_API_KEY name. Run it again to resume.

  --arms A,B         of ${ARM_NAMES.join(", ")} (all)
  --suite NAME       basic, the first 60 tasks, or harder, the other 30 (both)
  --tasks A,B        task ids or categories (all)
  --set NAME         tuning or held-out (both)
  --runs N           runs of each task (3)
  --price IN,OUT     dollars for a million tokens, such as 0.40,1.60
  --extra-body JSON  more fields for each request, such as '{"max_tokens":500}'
  --script NAME      a script in the model's place: ${SCRIPT_NAMES.join(", ")}
  --first-calls      print only each tuning task's first call, which is quick
  --no-approver      nobody confirms PayPilot's cards
  --out FOLDER       for runs.jsonl and report.html (eval-results)
  --report-only      write the report from the runs that are there`;

const list = z.string().transform((text) => text.split(",").map((item) => item.trim()));
const namesTask = (name: string) => TASKS.some(({ id, category }) => name === id || name === category);
const dollars = z
  .string()
  .regex(/^\d*\.?\d+$/, "takes two numbers, such as 0.40,1.60")
  .transform(Number);

const FLAGS = {
  arms: list.pipe(z.array(z.enum(ARM_NAMES))).default(ARM_NAMES),
  tasks: list
    .pipe(
      z.array(z.string().refine(namesTask, { error: ({ input }) => `no task or category is "${input}"` })),
    )
    .optional(),
  suite: z.enum(SUITES).optional(),
  set: z.enum(["tuning", "held-out"]).optional(),
  runs: z
    .string()
    .regex(/^[1-9]\d{0,2}$/, "takes a number from 1 to 999")
    .transform(Number)
    .default(3),
  price: list.pipe(z.tuple([dollars, dollars], "takes two numbers, such as 0.40,1.60")).optional(),
  "extra-body": z.string().transform(parseJson).pipe(z.looseObject({}, "takes a JSON object")).optional(),
  script: z.enum(SCRIPT_NAMES).optional(),
  out: z.string().min(1).default("eval-results"),
};
const SWITCHES = {
  "first-calls": z.boolean(),
  "no-approver": z.boolean(),
  "report-only": z.boolean(),
  help: z.boolean(),
};

export type Options = ReturnType<typeof readOptions>;

export function readOptions(args: string[]) {
  const options = Object.fromEntries([
    ...Object.keys(FLAGS).map((name) => [name, { type: "string" }]),
    ...Object.keys(SWITCHES).map((name) => [name, { type: "boolean", default: false }]),
  ]);
  const parsed = z.object({ ...FLAGS, ...SWITCHES }).safeParse(parseArgs({ args, options }).values);
  if (!parsed.success)
    throw new UsageError(
      parsed.error.issues.map(({ path, message }) => `--${String(path[0])}: ${message}`).join("\n"),
    );
  const { tasks: names, suite, arms, "first-calls": tuning } = parsed.data;
  if (tuning && parsed.data.set === "held-out")
    throw new UsageError("--first-calls is for tuning, so it shows no held-out task.");
  const set = tuning ? "tuning" : parsed.data.set;
  const tasks = TASKS.filter(
    (task) =>
      (!names || names.includes(task.id) || names.includes(task.category)) &&
      (!suite || task.suite === suite) &&
      (!set || task.heldOut === (set === "held-out")),
  );
  const among = [set && `the ${set} set`, suite && `the ${suite} suite`].filter(Boolean).join(" of ");
  if (tasks.length === 0) throw new UsageError(`None of those tasks is in ${among}.`);
  if (arms.every((arm) => tasksOf(arm, tasks).length === 0))
    throw new UsageError("The toolkit's arm runs only the basic suite.");
  return { ...parsed.data, tasks };
}

/** Who answers, and the name that its runs are filed under. */
export function agentOf(options: Options) {
  const suffix = options["no-approver"] ? ", nobody confirming" : "";
  if (options.script) return { name: `script: ${options.script}${suffix}`, agent: SCRIPTS[options.script] };
  const { model: endpoint, modelMissing } = parseSettings({ ...environment(), PAYPILOT_TRANSPORT: "mock" });
  if (!endpoint) throw new UsageError(`Set ${modelMissing.join(" and ")}, or try --script reference.`);
  const model = createModel({ ...endpoint, temperature: 0, extraBody: options["extra-body"] });
  return { name: model.id + suffix, agent: () => model };
}
