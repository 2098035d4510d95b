import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** From the bottom up. A room may import those in the rows above its own, and none beside or below it. */
const LAYERS = [
  ["basics"],
  ["db"],
  ["lib/paypal", "lib/audit", "lib/simulator"],
  ["lib/books", "lib/policy", "lib/auth"],
  ["lib/actions"],
  ["lib/tools", "lib/notices"],
  ["lib/agent", "lib/mcp"],
  ["lib/demo"],
  ["wiring"],
  ["lib/http", "lib/backup"],
  ["lib/cli", "components"],
  ["app"],
];

/** The files directly in lib that put the rooms together. All the others there are basics. */
const WIRING = ["account", "runtime", "storage", "stored-simulator", "worker"].map((name) => `lib/${name}`);

/** What the browser may run of lib: pure functions and constants. */
const FOR_THE_BROWSER = ["caller", "examples", "money", "names", "problem", "time", "typed-money"].map(
  (name) => `lib/${name}`,
);

const files = ["app", "components", "db", "lib"]
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`.replaceAll("\\", "/")),
  )
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));

/** Every import that exists when the code runs, which a type's does not. */
const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/^(?:import|export) (?!type )[^;"]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm)].map(
    ([, fixed, lazy]) => {
      const named = fixed ?? lazy;
      const ours = /^(\.|@\/)/.test(named);
      const to = named.startsWith(".") ? posix.join(posix.dirname(path), named) : named.replace(/^@\//, "");
      return { from: path.replace(/\.tsx?$/, ""), to, ours };
    },
  ),
);

const folders = new Set(LAYERS.flat());

function roomOf(path) {
  const [top, second, third] = path.split("/");
  if (top !== "lib") return top;
  if (third || folders.has(path)) return `lib/${second}`;
  return WIRING.includes(path) ? "wiring" : "basics";
}

const layerOf = (path) => LAYERS.findIndex((rooms) => rooms.includes(roomOf(path)));
const where = (wrong) => imports.filter(wrong).map(({ from, to }) => `${from} → ${to}`);

test("every file is in a room, and the imports were found", () => {
  expect(files.map(({ path }) => path).filter((path) => layerOf(path) < 0)).toEqual([]);
  expect(where(({ from }) => from === "lib/actions/confirm")).toContain(
    "lib/actions/confirm → lib/actions/execute",
  );
});

test("imports point one way", () => {
  expect(
    where(({ from, to, ours }) => ours && roomOf(from) !== roomOf(to) && layerOf(to) >= layerOf(from)),
  ).toEqual([]);
});

test("lib knows neither Next nor React, but for the file that starts Next", () => {
  const framework = /^(next|react|react-dom)(\/|$)/;
  expect(
    where(({ from, to }) => /^(lib|db)\//.test(from) && from !== "lib/http/next-app" && framework.test(to)),
  ).toEqual([]);
});

test("components run nothing of the server's", () => {
  const ofTheServer = (to) => /^(lib|db)\//.test(to) && !FOR_THE_BROWSER.includes(to);
  expect(where(({ from, to }) => roomOf(from) === "components" && ofTheServer(to))).toEqual([]);
});

test("the simulator shares no code with the rest", () => {
  expect(
    where(({ from, to, ours }) => ours && roomOf(from) === "lib/simulator" && roomOf(to) !== "lib/simulator"),
  ).toEqual([]);
});

test("only the engine hands out PayPal's writes", () => {
  // The smoke test runs against the sandbox alone, and must make the repeats that the engine prevents.
  const writers = files.filter(
    ({ path, text }) => /paypal\.write\b/.test(text) && !path.startsWith("lib/cli/smoke"),
  );
  expect(writers.map(({ path }) => path)).toEqual(["lib/actions/execute.ts"]);
});
