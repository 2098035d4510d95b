import { z } from "zod";
import { ROLES } from "../shared/caller";
import { action, problem, timestamp, toolCall } from "./shapes";

// What the routes for sessions, keys, chat, actions and events answer. The pages import only the types.

export type ErrorReply = z.infer<typeof errorReply>;
export type SessionReply = z.infer<typeof sessionReply>;
export type SignInCodeReply = z.infer<typeof signInCodeReply>;
export type KeyView = z.infer<typeof keyView>;
export type KeysReply = z.infer<typeof keysReply>;
export type NewKeyReply = z.infer<typeof newKeyReply>;
export type ActionsReply = z.infer<typeof actionsReply>;

export const errorReply = z.object({ error: problem }).meta({ id: "Failure" });

export const sessionReply = z
  .object({
    caller: z.object({ name: z.string(), role: z.enum(ROLES) }),
    mode: z.enum(["simulator", "sandbox", "live"]),
    model: z.object({
      kind: z.enum(["model", "interpreter", "none"]),
      id: z.string().optional(),
      missing: z.array(z.string()).optional().describe("The settings that would connect a model"),
    }),
    currency: z.string(),
    time_zone: z.string(),
    now: timestamp,
    demo: z.boolean().describe("Started by `paypilot demo`, so there is a tour"),
    public_demo: z.boolean(),
    visit: z
      .object({ expires_at: timestamp, model_messages_left: z.number().optional() })
      .optional()
      .describe("The caller's own shop in the public demo"),
    paused: z.boolean().describe("Sending waits for the owner's review of a restore"),
    keyless: z.boolean().describe("No key has ever been made, so whoever reaches the simulator is its owner"),
  })
  .meta({ id: "Session" });

export const signInCodeReply = z.object({
  code: z.string(),
  url: z.string().describe("Holds the code in its fragment, which a browser sends to no server"),
  expires_at: timestamp,
});

const keyView = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  source: z.enum(["named", "settings"]).describe("A key from the settings is changed there"),
  hint: z.string().optional().describe("The key's last four characters. Someone who was invited has none"),
  invited_until: timestamp.optional().describe("While an invitation is open, when it ends"),
  created_at: timestamp.optional(),
  created_by: z.string().optional(),
  revoked_at: timestamp.optional(),
  suspended: z.literal(true).optional().describe("It does not work until the owner has reviewed a restore"),
});

export const keysReply = z.object({ keys: z.array(keyView) });

export const newKeyReply = keyView.extend({ key: z.string().describe("Shown only this once") });

export const chatReply = z.object({
  conversation_id: z.string(),
  reply: z.string().describe("Markdown"),
  effect: z.string().describe("What the turn did, written by code from its actions"),
  tool_calls: z.array(toolCall),
  pending_actions: z.array(action),
  turn: z.looseObject({}).describe("The same text and calls in their order, with what the turn used"),
  error: problem.optional(),
});

export const actionReply = z.object({ action });

export const actionsReply = z.object({
  actions: z.array(action),
  next: z.number().optional().describe("Pass it as `before` for the next page"),
  counts: z.object({ pending: z.number(), unknown: z.number() }),
});

/**
 * `ready` opens every stream, and `books` says that invoices or payments have changed. Any other
 * event is that of the audit entry `seq`.
 */
export type LiveEvent = { seq: number; event: string; action_id?: string };
