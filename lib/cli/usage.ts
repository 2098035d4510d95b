/** The command was typed wrongly: exit code 2. */
export class UsageError extends Error {}

export function isUsageError(error: unknown): error is Error {
  const fromParseArgs =
    error instanceof Error && "code" in error && /^ERR_PARSE_ARGS/.test(String(error.code));
  return fromParseArgs || error instanceof UsageError;
}

export function parsePort(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new UsageError(`--port must be a number from 0 to 65535, not "${typed}".`);
}
