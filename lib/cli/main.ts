import { ConfigurationError } from "../server/settings";
import { ProblemError } from "../shared/problem";
import { VERSION } from "../system/version";
import { COMMANDS } from "./commands";
import { isUsageError, UsageError } from "./usage";

const HELP_FLAGS = ["--help", "-h"];

async function main([name, ...args]: string[]): Promise<number> {
  if (name === "--version" || name === "-v") return say(VERSION);
  if (name === undefined || name === "help" || HELP_FLAGS.includes(name)) return say(help());
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (!command) throw new UsageError(`There is no command "${name}".`);
  if (args.some((arg) => HELP_FLAGS.includes(arg))) return say(`Usage:\n${usageOf(command.usage)}`);
  return (await command.load())(args);
}

function help(): string {
  const commands = usageOf(COMMANDS.flatMap(({ usage }) => usage));
  return `PayPilot ${VERSION}: run a PayPal account by chatting.\n\nUsage:\n${commands}\n\nSettings come from the environment, or from .env in the working folder.`;
}

function usageOf(lines: [string, string][]): string {
  const width = Math.max(...lines.map(([form]) => form.length));
  return lines.map(([form, what]) => `  paypilot ${form.padEnd(width)}  ${what}`).join("\n");
}

function say(text: string): number {
  console.log(text);
  return 0;
}

function explain(error: unknown): number {
  if (isUsageError(error)) {
    console.error(`${error.message}\nRun "paypilot --help" to see how it is used.`);
    return 2;
  }
  if (error instanceof ConfigurationError) console.error(String(error));
  else console.error(error instanceof ProblemError ? error.message : error);
  return 1;
}

// "paypilot audit export | head" closes the pipe early, which is no fault.
process.stdout.on("error", (error) => process.exit(error.code === "EPIPE" ? 0 : explain(error)));

// A log that cannot be written, as on a full disk, must not end the server in the middle of a payment.
process.stderr.on("error", () => {});

const exitCode = await main(process.argv.slice(2)).catch(explain);
// Next leaves handles open. Exiting from here lets all that was written reach a pipe first.
process.stderr.write("", () => process.stdout.write("", () => process.exit(exitCode)));
