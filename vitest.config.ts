import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const sqlite: TestProjectInlineConfiguration = {
  extends: true,
  test: {
    name: "sqlite",
    include: ["tests/**/*.test.ts"],
    exclude: ["tests/postgres"],
    env: { TEST_DATABASE_URL: "" },
  },
};

const ON_BOTH =
  "agent audit backup books db engine features notices policy reports schedules simulation tools".split(" ");

/** They try many wordings, or years, of what other tests already store. Only `test:full` repeats them. */
const LONG = [
  "tests/agent/{client-*,interpreter,wordings}.test.ts",
  "tests/engine/{sources,plain-requests}.test.ts",
  "tests/schedules/simulation/**",
];

/** The same tests of the domain, again, and those that need several servers. */
const postgres: TestProjectInlineConfiguration = {
  extends: true,
  test: {
    name: "postgres",
    globalSetup: "tests/support/postgres-run.ts",
    include: [`tests/{${ON_BOTH.join(",")},postgres}/**/*.test.ts`],
    exclude: process.env.TEST_SIZE === "full" ? [] : LONG,
  },
};

const hasPostgres = Boolean(process.env.TEST_DATABASE_URL);
if (!hasPostgres) console.warn("TEST_DATABASE_URL is not set, so the tests on PostgreSQL are skipped.");

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    projects: hasPostgres ? [sqlite, postgres] : [sqlite],
    // Vitest leaves a core idle by default, which on two cores doubles the time.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Loading the modules anew for each file took a third of the time.
    isolate: false,
    // Most of a single file's run is transforming the sources.
    experimental: { fsModuleCache: true },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // A poll waits for a condition, and the default of one second would make it a test of the machine.
    expect: { poll: { timeout: 20_000 } },
  },
});
