import type { ErrorCode } from "./error-codes";
import { fail, type Problem, ProblemError } from "./problem";

// A problem's `details.arguments` says which arguments are at fault, so that a form can mark its fields.

/** By an argument's path, such as "items.0.quantity": what is wrong, in words for a person. */
export type Faults = Record<string, string>;

export function faultsOf(problem: Pick<Problem, "details"> | undefined): Faults {
  return (problem?.details?.arguments ?? {}) as Faults;
}

/** `plain` is for a form, where `message` speaks of arguments or tools. */
export function failAt(path: string, code: ErrorCode, message: string, plain = message): never {
  fail(code, message, { arguments: { [path]: plain } });
}

/** Lays a problem of `read`, which may be async, at one argument, unless it names its own. */
export function atArgument<T>(path: string, read: () => T): T {
  function rethrow(error: unknown): never {
    // A subclass, such as PayPal's silence, is no fault of the argument.
    if (!(error instanceof ProblemError) || error.constructor !== ProblemError) throw error;
    fail(error.code, error.message, { arguments: { [path]: error.message }, ...error.details });
  }
  try {
    const value = read();
    return value instanceof Promise ? (value.catch(rethrow) as T) : value;
  } catch (error) {
    rethrow(error);
  }
}
