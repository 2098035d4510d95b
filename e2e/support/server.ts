import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";

const COMMAND = fileURLToPath(new URL("../../bin/paypilot.js", import.meta.url));

export type Settings = Record<string, string | undefined>;

/** The built `paypilot` command on a free port, in an empty folder, with these settings and no others. */
export async function startPayPilot(command: "serve" | "demo" | "setup", settings: Settings) {
  const folder = mkdtempSync(join(tmpdir(), "paypilot-e2e-"));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PAYP(AL|ILOT)_|DATABASE_URL$)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), TMPDIR: folder, PAYPILOT_TIME_ZONE: "UTC", ...settings };
  const child = spawn(process.execPath, [COMMAND, command, "--port", "0"], { cwd: folder, env });
  const exited = once(child, "exit");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const address = /(?:is running at|It works once\.)\s+(\S+)\s/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(`paypilot ${command} did not start:\n${output}`)));
  });
  return {
    url,
    output: () => output,
    /** Changes the server's database behind its back. */
    sql(statement: string) {
      const database = new Database(
        join(settings.PAYPILOT_DATA_DIR ?? join(folder, ".paypilot"), "paypilot.db"),
      );
      database.exec(statement).close();
    },
    async stop() {
      child.kill("SIGKILL");
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
