import { z } from "zod";
import type { Action, BatchRow, ToolCall, WarningCode } from "../shared/action";
import type { ErrorCode } from "../shared/error-codes";
import type { Amount } from "../shared/money";
import type { Problem } from "../shared/problem";

// The engine's types as schemas, for the OpenAPI description and for MCP's structured results.

export const timestamp = z.string().meta({ format: "date-time" });

/** Open in the description, since a later release may add to the set. */
const named = <Code extends string>() => z.string() as unknown as z.ZodType<Code>;

const amount = z
  .object({ value: z.string().describe("In major units, such as 1250.00"), currency: z.string() })
  .meta({ id: "Amount" }) satisfies z.ZodType<Amount>;

export const problem = z
  .object({
    code: named<ErrorCode>(),
    message: z.string(),
    details: z.record(z.string(), z.unknown()).optional(),
  })
  .meta({ id: "Problem" }) satisfies z.ZodType<Problem>;

export const actionStatus = z.enum([
  "pending",
  "executing",
  "unknown",
  "submitted",
  "succeeded",
  "failed",
  "cancelled",
  "expired",
]);

const source = z.enum(["merchant", "records", "outside", "nowhere"]);

export const action = z
  .object({
    action_id: z.string(),
    tool: z.string(),
    status: actionStatus,
    summary: z.string(),
    direction: z.enum(["out", "in", "none"]),
    amount: amount.nullable(),
    counterparty: z.string(),
    lines: z.array(z.object({ label: z.string(), value: z.string() })),
    table: z.object({ columns: z.array(z.string()), rows: z.array(z.array(z.string())) }).optional(),
    differs: z.string().optional(),
    approval: z.enum(["person", "policy", "schedule", "none"]),
    approvals: z.object({ needed: z.int(), given: z.array(z.string()) }),
    asker_may_confirm: z.literal(true).optional(),
    rule: z.string(),
    warnings: z.array(
      z.object({ code: named<WarningCode>(), message: z.string(), must_acknowledge: z.boolean() }),
    ),
    sources: z.object({ amount: source.nullable(), counterparty: source }).optional(),
    requested_by: z.string(),
    requester_revoked: z.literal(true).optional(),
    channel: z.enum(["chat", "mcp", "http", "page", "schedule", "worker"]),
    conversation_id: z.string().optional(),
    words: z.string().optional(),
    created_at: timestamp,
    expires_at: timestamp,
    approval_url: z.string(),
    decided_by: z.string().optional(),
    decided_at: timestamp.optional(),
    reason: z.string().optional(),
    replaced_by: z.string().optional(),
    batch: z
      .object({
        count: z.int(),
        left_out: z.int(),
        flagged: z.int().describe("How many rows carry a warning, or differ from the last such batch"),
        totals: z.array(amount),
        period: z.string().optional(),
        retry_of: z.string().optional(),
        done: z.string().describe("The word for a row that succeeded"),
        shortfall: z.array(amount).optional().describe("What the failed and stopped rows come to"),
        progress: z.record(z.string(), z.int()).describe("How many rows have each status, or are queued"),
      })
      .optional(),
    part_of: z.object({ action_id: z.string(), row: z.int() }).optional(),
    outcome: z.string().optional(),
    paypal_id: z.string().optional(),
    unsettled: z
      .object({ look_for: z.string(), can_resolve: z.boolean(), handed_over: z.boolean() })
      .optional(),
    result: z.record(z.string(), z.unknown()).optional(),
    error: problem.optional(),
  })
  .meta({ id: "Action" }) satisfies z.ZodType<Action>;

export const batchRow = action
  .pick({
    action_id: true,
    counterparty: true,
    amount: true,
    summary: true,
    lines: true,
    differs: true,
    outcome: true,
    paypal_id: true,
    unsettled: true,
    error: true,
  })
  .extend({
    row: z.int(),
    status: z.enum([...actionStatus.options, "left_out"]),
    queued: z.literal(true).optional(),
    warnings: z.array(z.object({ code: named<WarningCode>(), message: z.string() })),
  })
  .meta({ id: "BatchRow" }) satisfies z.ZodType<BatchRow>;

export const toolCall = z
  .object({
    id: z.string(),
    name: z.string(),
    arguments: z.unknown(),
    status: z.enum(["done", "pending", "refused", "error"]),
    action: action.optional(),
    repeated: z.literal(true).optional(),
    result: z.unknown().optional(),
    error: problem.optional(),
    duration_ms: z.number(),
  })
  .meta({ id: "ToolCall" }) satisfies z.ZodType<ToolCall>;
