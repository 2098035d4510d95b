import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GUARDS } from "./guards";

test("each guard that the mutation command breaks stands once in its file", () => {
  const moved = GUARDS.filter(({ file, intact }) => readFileSync(file, "utf8").split(intact).length !== 2);
  expect(moved).toEqual([]);
  expect(
    GUARDS.filter(({ tests }) => tests.some((path) => path.endsWith(".ts") && !existsSync(path))),
  ).toEqual([]);
});
