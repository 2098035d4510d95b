import { createVitest } from "vitest/node";
import { GUARDS } from "./guards";

// Breaks each guard as its file is loaded, so that no source on disk is ever changed.

const root = process.cwd().replaceAll("\\", "/");
const TESTS = ["tests/{actions,audit,basics,policy}/*.test.ts", "tests/tools/refund*.test.ts"];

/** The name of the first test that fails, or undefined if all pass. */
async function firstFailure(mutation?) {
  const mutate = (source, id) =>
    mutation && id === `${root}/${mutation.file}`
      ? source.replace(mutation.intact, () => mutation.broken)
      : undefined;
  const vitest = await createVitest(
    "test",
    {
      config: false,
      watch: false,
      include: TESTS,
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

const alreadyFailing = await firstFailure();
if (alreadyFailing) throw new Error(`"${alreadyFailing}" fails with nothing broken.`);

const wanted = GUARDS.filter(({ guard, promise }) => `${promise} ${guard}`.includes(process.argv[2] ?? ""));
let missed = 0;
for (const mutation of wanted) {
  const caughtBy = await firstFailure(mutation);
  if (!caughtBy) missed += 1;
  console.log(
    `${caughtBy ? "caught" : "MISSED"}  ${mutation.promise}: ${mutation.guard}${caughtBy ? `\n        by "${caughtBy}"` : ""}`,
  );
}
console.log(`\n${wanted.length - missed} of ${wanted.length} broken guards were caught.`);
process.exit(missed === 0 && wanted.length > 0 ? 0 : 1);
