import type { ErrorCode } from "../../shared/error-codes";
import { ProblemError } from "../../shared/problem";
import { SECOND_MS } from "../../shared/time";
import { isObject, parseJson } from "./json";

/** What may be done about a failed attempt. */
type Remedy = "retry" | "adapt" | "shorten" | "none";

export class ModelFailure extends ProblemError {
  constructor(
    code: Extract<ErrorCode, `model_${string}`>,
    message: string,
    readonly remedy: Remedy,
    /** The endpoint's own words, and how long it asked us to wait. */
    readonly hints: { complaint?: string; waitMs?: number } = {},
  ) {
    super(code, message);
  }
}

export function brokenReply(how: string): ModelFailure {
  return new ModelFailure("model_broken_reply", `The model's reply ${how}. Try again.`, "retry");
}

export function contextTooSmall(): ModelFailure {
  const advice = "Give it at least 16,000 tokens of context (for Ollama, OLLAMA_CONTEXT_LENGTH=16384).";
  return new ModelFailure(
    "model_context_too_small",
    `The request does not fit the model. ${advice}`,
    "shorten",
  );
}

const TOO_LONG =
  /context[ _](length|size|window)|(prompt|input) is too long|too many tokens|maximum number of tokens/i;
const QUOTED_CHARS = 300;

/** Reads an endpoint's error. `status` is undefined for one that came inside a 200. */
export function refusal(status: number | undefined, body: string, retryAfter?: string | null): ModelFailure {
  const complaint = wordsOf(parseJson(body) ?? body.replace(/<[^>]*>/g, " "))
    .replace(/\s+/g, " ")
    .trim();
  const quoted = [status && `HTTP ${status}`, complaint.slice(0, QUOTED_CHARS)].filter(Boolean).join(": ");
  const failure = (
    code: Extract<ErrorCode, `model_${string}`>,
    what: string,
    advice: string,
    remedy: Remedy,
  ) =>
    new ModelFailure(code, `${what} (${quoted}). ${advice}`, remedy, {
      complaint,
      waitMs: waitOf(retryAfter),
    });

  if (/tool_use_failed/.test(complaint))
    return brokenReply("held a tool call that its endpoint could not read");
  if (status === 401 || status === 403)
    return failure(
      "model_unauthorized",
      "The model refused our key",
      "Check PAYPILOT_MODEL_API_KEY.",
      "none",
    );
  if (status === 402 || /insufficient_quota/.test(complaint))
    return failure("model_out_of_credit", "The model's account is out of credit", "Top it up.", "none");
  if (status === 429) return failure("model_busy", "The model is busy", "Try again shortly.", "retry");
  if (status === 413 || TOO_LONG.test(complaint)) return contextTooSmall();
  if (status === 404 || status === 405 || (status && status < 400)) {
    const advice = "Check PAYPILOT_MODEL_ID, and PAYPILOT_MODEL_BASE_URL, which usually ends in /v1.";
    return failure("model_not_found", "The model was not found", advice, "none");
  }
  if (status && status < 500 && status !== 408)
    return failure(
      "model_rejected",
      "The model rejected the request",
      "Check that it can call tools.",
      "adapt",
    );
  return failure("model_unavailable", "The model failed", "Try again.", "retry");
}

// Other fields, such as `input` and `failed_generation`, repeat what was sent or written.
const TELLING = ["error", "message", "detail", "msg", "loc", "param", "code", "metadata", "raw"];

function wordsOf(body: unknown): string {
  if (Array.isArray(body)) return body.map(wordsOf).join(" ");
  if (isObject(body)) return TELLING.map((key) => wordsOf(body[key])).join(" ");
  return typeof body === "string" ? body : "";
}

function waitOf(retryAfter: string | null | undefined): number | undefined {
  if (!retryAfter) return undefined;
  const ms = Number(retryAfter) * SECOND_MS;
  const waitMs = Number.isNaN(ms) ? Date.parse(retryAfter) - Date.now() : ms;
  return waitMs >= 0 ? waitMs : undefined;
}
