import type { Action, Channel } from "../shared/action";
import type { Caller } from "../shared/caller";

/** Who is asking, and how. */
export type Origin = {
  caller: Caller;
  channel: Channel;
  /** Set for a chat, the only caller whose prompt we can see. */
  chat?: {
    conversationId: string;
    /** All that the merchant has typed in this conversation, oldest first. */
    said: string[];
    /** The result of every call to a reading tool in it. */
    read: unknown[];
    /** The actions that each of those messages has led to so far. */
    ledTo?: Action[][];
  };
};
