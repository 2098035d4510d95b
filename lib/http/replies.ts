import type { Action } from "../actions/types";
import type { Role } from "../caller";
import type { Problem } from "../problem";
import type { Shop } from "../shop";

// What the routes for sessions, keys, actions and events answer. Times are ISO 8601.

/** The body of every failure. */
export type ErrorReply = { error: Problem };

export type SessionReply = {
  caller: { name: string; role: Role };
  mode: Shop["mode"];
  /** `missing` names the settings that would connect a model. */
  model: { kind: "model" | "interpreter" | "none"; id?: string; missing?: string[] };
  currency: string;
  time_zone: string;
  now: string;
  public_demo: boolean;
  /** Sending waits for the owner's review of a restore. */
  paused: boolean;
  /** No key has ever been made, so whoever reaches the simulator is its owner. */
  keyless: boolean;
};

export type KeyView = {
  name: string;
  role: Role;
  /** A key from the settings is changed there, and cannot be revoked here. */
  source: "named" | "settings";
  /** The key's last four characters, to tell which is which. */
  hint?: string;
  created_at?: string;
  created_by?: string;
  revoked_at?: string;
};

export type KeysReply = { keys: KeyView[] };

/** The only time that `key` is shown. */
export type NewKeyReply = KeyView & { key: string };

/** `url` holds the code in its fragment, which a browser sends to no server. */
export type SignInCodeReply = { code: string; url: string; expires_at: string };

export type ActionsReply = {
  actions: Action[];
  /** Pass it as `before` for the next page. */
  next?: number;
  counts: { pending: number; unknown: number };
};

/**
 * `ready` opens every stream, and `books` says that invoices or payments have changed. Any other
 * event is that of the audit entry `seq`.
 */
export type LiveEvent = { seq: number; event: string; action_id?: string };
