import { z } from "zod";
import { parametersOf } from "@/lib/engine/parameters";
import type { Tool } from "@/lib/engine/tool";
import { fail } from "@/lib/shared/problem";
import { plainIssue } from "@/lib/system/plain-issue";

/** Checks a call's arguments, with an error that lets a model put them right in one go. */
export function parseArguments<Args>(tool: Tool<Args>, args: unknown): Args {
  const parsed = tool.input.safeParse(tidy(tool, args ?? {}), { reportInput: true, error: plainIssue });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => describe(tool, issue));
  const byPath = parsed.error.issues.filter(({ path }) => path.length > 0).map(besideField);
  const details = byPath.length > 0 ? { arguments: Object.fromEntries(byPath) } : undefined;
  fail("invalid_arguments", `${tool.name}: ${faults.join("; ")}.`, details);
}

function besideField({ path, input, code, message }: z.core.$ZodIssue): [string, string] {
  const blank = (input ?? "") === "" && code !== "custom";
  const sentence = /^[a-z]/.test(message) ? `This ${message}` : message;
  return [path.join("."), blank ? "Fill this in." : sentence.replace(/(?<![.?])$/, ".")];
}

type Property = { type?: string; omittedMeansAll?: boolean };

const propertiesByInput = new WeakMap<z.ZodType, Record<string, Property>>();

function propertiesOf({ input }: Tool): Record<string, Property> {
  const properties =
    propertiesByInput.get(input) ??
    ((z.toJSONSchema(input, { unrepresentable: "any" }).properties ?? {}) as Record<string, Property>);
  propertiesByInput.set(input, properties);
  return properties;
}

/**
 * Clients send a list as JSON text, and a blank for whatever is unset. A blank is read as left out, except
 * for an amount where that would mean everything: there it is more likely a program's unset variable.
 */
function tidy(tool: Tool, args: unknown): unknown {
  if (!args || typeof args !== "object" || Array.isArray(args)) return args;
  const properties = propertiesOf(tool);
  const meansAll = (key: string) => properties[isAmount(key) ? "amount" : key]?.omittedMeansAll;
  return Object.fromEntries(
    Object.entries(args)
      .map(([key, value]): [string, unknown] => [key, decoded(value, properties[key])])
      .filter(([key, value]) => meansAll(key) || !isBlank(key, value))
      .map(([key, value]) => [key, withoutBlanks(value)]),
  );
}

/** Misspelt too, so that it is reported rather than dropped. */
const isAmount = (key: string) => /^am/i.test(key);

function decoded(value: unknown, property: Property | undefined): unknown {
  if (typeof value !== "string" || !["array", "object"].includes(property?.type ?? "")) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** An amount within may be that of another tool's call, so its blank is left for that tool to judge. */
function withoutBlanks(value: unknown, depth = 1): unknown {
  if (!value || typeof value !== "object" || depth > 3) return value;
  if (Array.isArray(value)) return value.map((item) => withoutBlanks(item, depth + 1));
  const given = Object.entries(value).filter(([key, item]) => isAmount(key) || !isBlank(key, item));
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
