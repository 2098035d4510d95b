import type { ErrorCode } from "./error-codes";

/** What went wrong, as a stable code and a sentence that says what to do. */
export type Problem = { code: ErrorCode; message: string; details?: Record<string, unknown> };

/** An expected failure, fit to show to whoever asked. Any other error is a fault of ours. */
export class ProblemError extends Error {
  readonly code: ErrorCode;
  readonly details?: Record<string, unknown>;

  constructor(
    code: ErrorCode,
    message: string,
    options: { details?: Record<string, unknown>; cause?: unknown } = {},
  ) {
    super(message, { cause: options.cause });
    this.name = "ProblemError";
    this.code = code;
    this.details = options.details;
  }

  toProblem(): Problem {
    return { code: this.code, message: this.message, ...(this.details && { details: this.details }) };
  }
}

export function fail(code: ErrorCode, message: string, details?: Record<string, unknown>): never {
  throw new ProblemError(code, message, { details });
}
