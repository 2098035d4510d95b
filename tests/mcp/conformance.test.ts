import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { testServer } from "../support/server";
import { scratchFolder } from "../support/store";

const SUITE = resolve("node_modules/@modelcontextprotocol/conformance/dist/index.js");

test.each(["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])(
  "the conformance scenario %s passes",
  async (scenario) => {
    const { url } = await testServer();
    const args = [SUITE, "server", "--url", `${url}/mcp`, "--scenario", scenario];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: scratchFolder() });
    expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
  },
);
