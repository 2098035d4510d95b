import { PayPalError } from "../paypal/errors";
import { ConfigurationError } from "../server/settings";
import type { Finding } from "../setup/types";
import { plainText } from "../shared/text";

export type { Finding };

/** An error as findings: one for each bad setting, and with what PayPal's support asks for. */
export function failures(subject: string, error: unknown): Finding[] {
  const messages = error instanceof ConfigurationError ? error.faults : [describeError(error)];
  return messages.map((message) => ({ level: "fail", subject, message }));
}

export function describeError(error: unknown): string {
  if (!(error instanceof PayPalError)) return error instanceof Error ? error.message : String(error);
  const facts = [
    error.issue ?? networkCode(error.cause),
    error.debugId && `debug_id ${error.debugId}`,
  ].filter(Boolean);
  return facts.length > 0 ? `${error.message} (${facts.join(", ")})` : error.message;
}

/** Such as ENOTFOUND or CERT_HAS_EXPIRED, which tell a DNS fault from a proxy's. */
function networkCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const own = !(error instanceof PayPalError) && "code" in error && typeof error.code === "string";
  return own ? String(error.code) : networkCode(error.cause);
}

/** Prints each finding as it comes, and returns the exit code. */
export async function printReport(findings: AsyncIterable<Finding>): Promise<number> {
  const tally = { ok: 0, warn: 0, fail: 0 };
  for await (const { level, subject, message } of findings) {
    tally[level]++;
    console.log(`${level.padEnd(5)} ${subject.padEnd(19)} ${plainText(message)}`);
  }
  console.log(`\n${tally.ok} passed, ${tally.warn} to note, ${tally.fail} failed.`);
  return tally.fail > 0 ? 1 : 0;
}
