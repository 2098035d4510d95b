import type { z } from "zod";
import { parametersOf } from "@/lib/engine/parameters";
import type { Tool } from "@/lib/engine/tool";
import { fail } from "@/lib/shared/problem";

/** Checks a call's arguments, with an error that lets a model put them right in one go. */
export function parseArguments<Args>(tool: Tool<Args>, args: unknown): Args {
  const parsed = tool.input.safeParse(withoutBlanks(args ?? {}), { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => describe(tool, issue));
  fail("invalid_arguments", `${tool.name}: ${faults.join("; ")}.`);
}

/**
 * Models fill what they do not need with a blank. That is read as left out, except for an amount:
 * there, left out can mean everything, and a blank is more likely a program's unset variable.
 */
function withoutBlanks(value: unknown, depth = 0): unknown {
  if (!value || typeof value !== "object" || depth > 3) return value;
  if (Array.isArray(value)) return value.map((item) => withoutBlanks(item, depth + 1));
  const given = Object.entries(value).filter(([key, item]) => /^am/i.test(key) || !isBlank(key, item));
  return Object.fromEntries(given.map(([key, item]) => [key, withoutBlanks(item, depth + 1)]));
}

/** Null, "", or the argument's own name standing in for a value, as in `customer: "customer_name"`. */
function isBlank(key: string, value: unknown): boolean {
  if (value === null || value === "") return true;
  return ["name", "email", "id", "number"].some((kind) => value === `${key}_${kind}`);
}

function describe(tool: Tool, issue: z.core.$ZodIssue): string {
  const path = issue.path.join(".");
  if (issue.code === "unrecognized_keys") {
    const unknown = issue.keys.map((key) => `"${[...issue.path, key].join(".")}"`).join(", ");
    const known = Object.keys(parametersOf(tool).properties ?? {}).join(", ");
    return `there is no argument ${unknown}${path ? "" : ` (it takes ${known})`}`;
  }
  if (!path) return issue.code === "invalid_type" ? "the arguments must be a JSON object" : issue.message;
  if (issue.input === undefined && issue.code !== "custom") return `"${path}" is missing`;
  if (issue.input === null || issue.input === "") return `"${path}" is blank: give a value or leave it out`;
  return `"${path}"${/^[a-z]/.test(issue.message) ? "" : ":"} ${issue.message}`;
}
