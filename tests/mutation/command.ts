import { resolve } from "node:path";
import { createVitest } from "vitest/node";
import { GUARDS } from "./guards";

// Breaks each guard as its file is loaded, so that no source on disk is ever changed.

// Each argument picks the guards whose name, promise or file holds it.
const words = process.argv.slice(2).map((word) => word.toLowerCase());
const wanted = GUARDS.filter(
  ({ guard, promise, file }) =>
    words.length === 0 || words.some((word) => `${promise} ${guard} ${file}`.toLowerCase().includes(word)),
);
if (wanted.length === 0) throw new Error("No guard in tests/mutation/guards.ts has such a name.");

const pathOf = (file) => resolve(file).replaceAll("\\", "/");
let current;
const mutate = (source, id) =>
  current && id === pathOf(current.file) ? source.replace(current.intact, () => current.broken) : undefined;

// One instance for all, since compiling the sources takes longer than most guards' tests.
const vitest = await createVitest(
  "test",
  {
    config: false,
    watch: false,
    include: ["tests/**/*.test.ts"],
    bail: 1,
    isolate: false,
    maxWorkers: 1,
    reporters: [{}],
    silent: true,
    testTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    env: { TEST_DATABASE_URL: "" },
  },
  {
    resolve: { alias: { "@": pathOf(".") } },
    plugins: [{ name: "mutation", enforce: "pre", transform: mutate }],
  },
);
await vitest.standalone();

/** The name of the first test that fails, or undefined if all pass. `paths` are files, or the starts of their paths. */
async function firstFailure(paths, mutation?) {
  for (const changed of [current, mutation]) if (changed) vitest.invalidateFile(pathOf(changed.file));
  current = mutation;
  vitest.state.clearFiles(vitest.getRootProject(), vitest.state.getFilepaths());
  const { testModules } = await vitest.runTestSpecifications(await vitest.globTestSpecifications(paths));
  const [unloadable] = testModules.flatMap((file) => file.errors());
  if (unloadable) throw new Error(`A test file did not load, which proves nothing: ${unloadable.message}`);
  return testModules.flatMap((file) => [...file.children.allTests("failed")])[0]?.name;
}

let missed = 0;
for (const mutation of wanted) {
  const caughtBy = await firstFailure(mutation.tests, mutation);
  if (!caughtBy) missed += 1;
  console.log(
    `${caughtBy ? "caught" : "MISSED"}  ${mutation.promise}: ${mutation.guard}${caughtBy ? `\n        by "${caughtBy}"` : ""}`,
  );
}
// Last, so that it also shows that no broken guard lingered.
const alreadyFailing = await firstFailure(wanted.flatMap(({ tests }) => tests));
await vitest.close();
if (alreadyFailing)
  throw new Error(`"${alreadyFailing}" fails with nothing broken, so this run proves nothing.`);
console.log(`\n${wanted.length - missed} of ${wanted.length} broken guards were caught.`);
process.exit(missed === 0 ? 0 : 1);
