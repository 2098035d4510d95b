import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** From the bottom up. A room may import those in the rows above its own, and none beside or below it. */
const LAYERS = [
  ["lib/shared"],
  ["lib/system"],
  ["db"],
  ["lib/paypal", "lib/simulator"],
  ["lib/shop"],
  ["lib/audit"],
  ["lib/policy", "lib/auth"],
  ["lib/books"],
  ["lib/engine"],
  ["lib/features"],
  ["lib/tools", "lib/notices"],
  ["lib/agent", "lib/mcp"],
  ["lib/demo"],
  ["lib/server"],
  ["lib/http", "lib/backup"],
  ["lib/setup"],
  ["lib/cli", "components"],
  ["app"],
];

const files = ["app", "components", "db", "lib"]
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`.replaceAll("\\", "/")),
  )
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));

const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/^(?:import|export) (type )?[^;"]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm)].map(
    ([, typeOnly, fixed, lazy]) => {
      const named = fixed ?? lazy;
      const ours = /^(\.|@\/)/.test(named);
      const to = named.startsWith(".") ? posix.join(posix.dirname(path), named) : named.replace(/^@\//, "");
      return { from: path.replace(/\.tsx?$/, ""), to, ours, runs: !typeOnly };
    },
  ),
);

const roomOf = (path) => /^lib\/[^/]+|^[^/]+/.exec(path)[0];
const layerOf = (path) => LAYERS.findIndex((rooms) => rooms.includes(roomOf(path)));
const where = (wrong) => imports.filter(wrong).map(({ from, to }) => `${from} → ${to}`);

test("every file is in a room, and the imports were found", () => {
  expect(files.map(({ path }) => path).filter((path) => layerOf(path) < 0)).toEqual([]);
  expect(where(({ from }) => from === "lib/engine/confirm")).toContain(
    "lib/engine/confirm → lib/engine/execute",
  );
});

test("imports point one way, those of types too", () => {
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

test("the browser runs nothing of lib but shared, which imports no package", () => {
  const ofTheServer = (to) => /^(lib|db)\//.test(to) && roomOf(to) !== "lib/shared";
  expect(where(({ from, to, runs }) => runs && roomOf(from) === "components" && ofTheServer(to))).toEqual([]);
  expect(where(({ from, ours }) => roomOf(from) === "lib/shared" && !ours)).toEqual([]);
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
  expect(writers.map(({ path }) => path)).toEqual(["lib/engine/execute.ts"]);
});
