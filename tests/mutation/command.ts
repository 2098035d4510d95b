import { createVitest } from "vitest/node";
import { GUARDS } from "./guards";

// Breaks each guard as its file is loaded, so that no source on disk is ever changed.

const root = process.cwd().replaceAll("\\", "/");

/** The name of the first test that fails, or undefined if all pass. */
async function firstFailure(include, mutation?) {
  const mutate = (source, id) =>
    mutation && id === `${root}/${mutation.file}`
      ? source.replace(mutation.intact, () => mutation.broken)
      : undefined;
  const vitest = await createVitest(
    "test",
    {
      config: false,
      watch: false,
      include,
      bail: 1,
      isolate: false,
      maxWorkers: 1,
      reporters: [{}],
      silent: true,
      testTimeout: 60_000,
      env: { TEST_DATABASE_URL: "" },
    },
    { resolve: { alias: { "@": root } }, plugins: [{ name: "mutation", enforce: "pre", transform: mutate }] },
  );
  const { testModules } = await vitest.start().finally(() => vitest.close());
  const [unloadable] = testModules.flatMap((file) => file.errors());
  if (unloadable) throw new Error(`A test file did not load, which proves nothing: ${unloadable.message}`);
  return testModules.flatMap((file) => [...file.children.allTests("failed")])[0]?.name;
}

// Each argument picks the guards whose name, promise or file holds it.
const words = process.argv.slice(2).map((word) => word.toLowerCase());
const wanted = GUARDS.filter(
  ({ guard, promise, file }) =>
    words.length === 0 || words.some((word) => `${promise} ${guard} ${file}`.toLowerCase().includes(word)),
);
if (wanted.length === 0) throw new Error("No guard in tests/mutation/guards.ts has such a name.");

const alreadyFailing = await firstFailure([...new Set(wanted.map(({ tests }) => tests))]);
if (alreadyFailing) throw new Error(`"${alreadyFailing}" fails with nothing broken.`);

let missed = 0;
for (const mutation of wanted) {
  const caughtBy = await firstFailure([mutation.tests], mutation);
  if (!caughtBy) missed += 1;
  console.log(
    `${caughtBy ? "caught" : "MISSED"}  ${mutation.promise}: ${mutation.guard}${caughtBy ? `\n        by "${caughtBy}"` : ""}`,
  );
}
console.log(`\n${wanted.length - missed} of ${wanted.length} broken guards were caught.`);
process.exit(missed === 0 ? 0 : 1);
