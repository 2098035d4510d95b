import { dayIn, insertByTime, wholeSecond } from "./calendar";
import { toValue } from "./money";
import type { Movement, State, Timer } from "./state";

/** How a fault bends the outcome of a call that otherwise goes through. */
export const TWISTS = ["decline", "pend", "deny", "fail", "unclaim"] as const;
type Twist = (typeof TWISTS)[number];

export type Settings = { timeZone: string; pagesUrl: string; reportingLagMs: number; payoutDelayMs: number };

export type EventSubject =
  | "invoices"
  | "capture"
  | "refund"
  | "authorization"
  | "checkout-order"
  | "payouts"
  | "payouts_item"
  | "subscription"
  | "sale"
  | "dispute";

/** The account at one moment. A fixture or a timer acts in a world whose `now` is in the past. */
export type World = Settings & {
  state: State;
  now: number;
  emit(type: string, subject: EventSubject, id: string): void;
  /** Set while an API call, rather than a buyer or the clock, is acting. */
  caller?: { requestId?: string };
  twist?: Twist;
};

export const worldAt = (world: World, ms: number): World => ({ ...world, now: wholeSecond(ms) });

export const today = (world: World) => dayIn(world.now, world.timeZone);

/** From 0 up to 1. It is a Weyl sequence put through a 32-bit mixer, so its state is one number. */
export function random(source: { random: number }): number {
  source.random = (source.random + 0x9e3779b9) >>> 0;
  let bits = Math.imul(source.random ^ (source.random >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";
export const DIGITS = "0123456789";

export function randomText({ state }: World, length: number, alphabet = LETTERS + DIGITS): string {
  return Array.from({ length }, () => alphabet[Math.floor(random(state) * alphabet.length)]).join("");
}

/** Seventeen characters, such as 8MC585209K746392H. */
export function transactionId(world: World): string {
  const digits = (length: number) => randomText(world, length, DIGITS);
  const letters = (length: number) => randomText(world, length, LETTERS);
  return [digits(1), letters(2), digits(6), letters(1), digits(6), letters(1)].join("");
}

export function schedule({ state }: World, kind: Timer["kind"], id: string, at: number): void {
  insertByTime(state.timers, { kind, id, at });
}

/** Notes what an API call did with money. What buyers, fixtures and the clock do is left out. */
export function noteMovement(
  { state, now, caller }: World,
  { kind, id, sourceId, minor, currency, email }: Omit<Movement, "value" | "requestId" | "at">,
): void {
  if (!caller) return;
  const [value, requestId] = [toValue(minor, currency), caller.requestId];
  state.movements.push({ kind, id, sourceId, value, minor, currency, email, requestId, at: now });
}
