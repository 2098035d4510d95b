import type { Channel } from "../shared/action";
import type { Caller } from "../shared/caller";
import type { Given } from "./outside-text";

/** What is known of a conversation, the only prompt that we can see. */
export type Chat = {
  conversationId: string;
  /** All that the merchant has typed in this conversation, oldest first. */
  said: string[];
  /** The rows of every result that the model was given in it. `turn` indexes `said`. */
  read: (Given & { turn: number })[];
  /** What the model was shown of each attached sheet, which counts as an outsider's. */
  attached?: { turn: number; name: string; text: string }[];
  /** The same for this call and for its twin in a reply that is tried again after it failed. */
  retryKey?: string;
};

/** Who is asking, and how. */
export type Cause = { caller: Caller; channel: Channel; chat?: Chat };

type Trust = {
  /** A model chose the arguments: it can be misled, make up a reference, and loop. */
  model: boolean;
  /** What becomes of a payment within `auto_approve_up_to` that has no warning. */
  withinLimit: "goes" | "asker_confirms" | "waits";
  /** It has books of its own, so it is warned only of a plain repeat. */
  program: boolean;
};

/** What each way in is trusted with. A new one does not compile until it has a row here. */
export const TRUST: Record<Channel, Trust> = {
  // The merchant is at the screen, and no rule about wording tells an order from a question.
  chat: { model: true, withinLimit: "asker_confirms", program: false },
  mcp: { model: true, withinLimit: "goes", program: false },
  page: { model: false, withinLimit: "goes", program: false },
  http: { model: false, withinLimit: "goes", program: true },
  // Only the approval of its series releases an occurrence (see `releaseOccurrence`), and never a limit.
  schedule: { model: false, withinLimit: "waits", program: false },
  worker: { model: false, withinLimit: "waits", program: false },
};

/** A model cancels as an agent whatever its key, so that it cannot be talked into dropping others' cards. */
export function cancellerOf({ caller, channel }: Cause): Caller {
  return TRUST[channel].model ? { ...caller, role: "agent" } : caller;
}
