// npm run bench [-- PART…]. Markdown goes to standard output and progress to standard error.
import { availableParallelism, cpus, loadavg, totalmem, type } from "node:os";
import { progress, type Report, type Target, table } from "./harness/figures";
import { stopAll } from "./harness/servers";
import { answers } from "./parts/answers";
import { batches } from "./parts/batches";
import { history } from "./parts/history";
import { idle } from "./parts/idle";
import { notes } from "./parts/notes";
import { release } from "./parts/release";
import { schedules } from "./parts/schedules";
import { sync } from "./parts/sync";
import { throughput } from "./parts/throughput";
import { visitors } from "./parts/visitors";

const PARTS: Record<string, () => Promise<Report>> = {
  answers,
  sync,
  throughput,
  release,
  batches,
  schedules,
  history,
  notes,
  idle,
  visitors,
};

const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !Object.hasOwn(PARTS, name));
if (unknown.length > 0) {
  console.error(`There is no part ${unknown.join(" or ")}. There are: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()}`;
console.log(
  `${machine}, Node ${process.versions.node}. Load average at the start: ${loadavg()[0]?.toFixed(1)}.\n`,
);

const targets: Target[] = [];
for (const [name, part] of Object.entries(PARTS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  progress(`Part "${name}"`);
  const report = await part().finally(stopAll);
  console.log(`## ${name}\n\n${report.markdown.join("\n\n")}\n`);
  targets.push(...report.targets);
}

const verdicts = targets.map(({ name, measured, met }) => [name, measured, met ? "Yes" : "**No**"]);
if (verdicts.length > 0) console.log(`## targets\n\n${table(["Target", "Measured", "Met"], verdicts)}`);
progress("Done");
process.exit(targets.every(({ met }) => met) ? 0 : 1);
