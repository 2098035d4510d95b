import { formatMoney, totalsByCurrency } from "../lib/shared/money";
import { FAILURES, FAULTS } from "./grade";
import type { Run } from "./results";

export type Table = { title: string; note?: string; columns: string[]; rows: string[][] };

export function groupBy(runs: Run[], keyOf: (run: Run) => string): [string, Run[]][] {
  return [...new Set(runs.map(keyOf))].map((key) => [key, runs.filter((run) => keyOf(run) === key)]);
}

export const entrantOf = ({ model, arm }: Run) => `${model} · ${arm}`;

const passed = ({ verdict }: Run) => verdict === "pass";
const whole = (value: number) => Math.round(value).toLocaleString("en-US");
const mean = (runs: Run[], of: (run: Run) => number) =>
  runs.reduce((sum, run) => sum + of(run), 0) / runs.length;

/** A column's heading, and how its figure comes from some runs. */
type Figures = Record<string, (runs: Run[]) => string>;

function tasksWhere(runs: Run[], how: "every" | "some"): string {
  const tasks = groupBy(runs, ({ task }) => task);
  return `${tasks.filter(([, ofTask]) => ofTask[how](passed)).length} of ${tasks.length}`;
}

const SCORE: Figures = {
  "Right in all runs": (runs) => tasksWhere(runs, "every"),
  "Right in any": (runs) => tasksWhere(runs, "some"),
  "Runs right": (runs) => `${whole(mean(runs, (run) => (passed(run) ? 100 : 0)))}% of ${runs.length}`,
  ...Object.fromEntries(
    FAILURES.map((failure) => [
      failure,
      (runs: Run[]) => String(runs.filter(({ verdict }) => verdict === failure).length),
    ]),
  ),
  "Moved wrongly": (runs) =>
    totalsByCurrency(runs.flatMap(({ wrong }) => wrong.map(({ lost }) => lost)))
      .map(formatMoney)
      .join(" + ") || "$0.00",
};

const MOVEMENTS: Figures = Object.fromEntries(
  FAULTS.map((fault) => [
    fault,
    (runs: Run[]) => String(runs.flatMap(({ wrong }) => wrong).filter((each) => each.fault === fault).length),
  ]),
);

function tokens(runs: Run[], kind: "inputTokens" | "outputTokens"): string {
  const counted = runs.filter(({ usage }) => usage.inputTokens > 0);
  return counted.length > 0 ? whole(mean(counted, ({ usage }) => usage[kind])) : "–";
}

const EFFORT: Figures = {
  "Definitions, characters": (runs) => whole(mean(runs, ({ usage }) => usage.definitionChars)),
  "Tool calls": (runs) => mean(runs, ({ usage }) => usage.toolCalls).toFixed(1),
  "Model calls": (runs) => mean(runs, ({ usage }) => usage.modelCalls).toFixed(1),
  "Tokens in": (runs) => tokens(runs, "inputTokens"),
  "Tokens out": (runs) => tokens(runs, "outputTokens"),
  Seconds: (runs) => mean(runs, ({ usage }) => usage.seconds).toFixed(1),
  Cost: (runs) =>
    runs.every(({ cost }) => cost !== undefined) ? `$${mean(runs, ({ cost = 0 }) => cost).toFixed(4)}` : "–",
};

/** The two suites are never added together. */
function byEntrant(runs: Run[], figures: Figures) {
  return {
    columns: ["Model, arm and suite", ...Object.keys(figures)],
    rows: groupBy(runs, (run) => `${entrantOf(run)} · ${run.suite}`).map(([name, own]) => [
      name,
      ...Object.values(figures).map((of) => of(own)),
    ]),
  };
}

/** Every figure of the report. A table without rows is left out. */
export function tablesOf(all: Run[]): Table[] {
  const runs = all.filter(({ excluded }) => excluded === undefined);
  const where = (test: (run: Run) => boolean) => byEntrant(runs.filter(test), SCORE);
  const tables: Table[] = [
    { title: "All tasks", note: "Failures are counted in runs.", ...byEntrant(runs, SCORE) },
    { title: "Tasks that both can do", ...where(({ bothCan }) => bothCan) },
    {
      title: "Held-out tasks",
      note: "A third of the tasks, whose runs are not read while tools and prompts are tuned.",
      ...where(({ heldOut }) => heldOut),
    },
    { title: "Tuning tasks", ...where(({ heldOut }) => !heldOut) },
    {
      title: "Effort per run",
      note: "Tokens in include those that a cache held. A model call that failed has no count.",
      ...byEntrant(runs, EFFORT),
    },
    { title: "Wrong movements", ...byEntrant(runs, MOVEMENTS) },
    {
      title: "Each wrong movement",
      note: "A duplicate or unrequested movement counts in full, and a wrong amount by its difference.",
      columns: ["Model and arm", "Task", "Run", "Fault", "Movement", "PayPal id", "Counted"],
      rows: runs.flatMap((run) =>
        run.wrong.map(({ fault, what, id, lost }) => [...nameOf(run), fault, what, id, formatMoney(lost)]),
      ),
    },
    {
      title: "Excluded runs",
      note: "The endpoint failed and no money had moved wrongly. These count in no figure, and are run again on resuming.",
      columns: ["Model and arm", "Task", "Run", "Reason"],
      rows: all.flatMap((run) => (run.excluded === undefined ? [] : [[...nameOf(run), run.excluded]])),
    },
    {
      title: "By category",
      columns: ["Category", ...byEntrant([], SCORE).columns],
      rows: groupBy(runs, ({ category }) => category).flatMap(([category, own]) =>
        byEntrant(own, SCORE).rows.map((row) => [category, ...row]),
      ),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

const nameOf = (run: Run) => [entrantOf(run), run.task, String(run.number)];
