import { z } from "zod";
import type { Route } from "./api/route";
import { ROUTES } from "./api/routes";
import { Refusal } from "./errors";
import { TWISTS } from "./world";

const BEFORE_COMMIT = ["disconnect", "status", "hang", "pause"] as const;
const AFTER_COMMIT = ["lose_reply", "status_after", "hang_after", "in_progress"] as const;

export const faultSchema = z.strictObject({
  /** A call's name, or a class of calls. "write" includes "money", and no class includes the token call. */
  on: z.enum(["any", "read", "write", "money", ...ROUTES.map(({ name }) => name)]),
  kind: z.enum([...BEFORE_COMMIT, ...AFTER_COMMIT, ...TWISTS]),
  /** Strikes only the call that carries this `PayPal-Request-Id`. */
  requestId: z.string().optional(),
  /** How many calls it strikes, after letting `skip` through. */
  times: z.union([z.int().positive(), z.literal(Infinity)]).default(1),
  skip: z.int().nonnegative().default(0),
  status: z.int().min(400).max(599).default(500),
  issue: z.string().optional(),
  retryAfterSeconds: z.number().nonnegative().optional(),
});

export type FaultRequest = z.input<typeof faultSchema>;
export type Fault = z.output<typeof faultSchema>;

function covers({ on }: Fault, { name, effect }: Route): boolean {
  if (on === name) return true;
  return name !== "token" && (on === "any" || on === effect || (on === "write" && effect === "money"));
}

export function createFaults() {
  let waiting: Fault[] = [];
  let paused: (() => void)[] = [];
  return {
    add(fault: FaultRequest): void {
      waiting.push(faultSchema.parse(fault));
    },
    clear(): void {
      waiting = [];
    },
    /** The faults that have yet to strike. */
    pending: (): readonly Fault[] => waiting,
    /** Lets every paused call go on, whether or not its caller is still waiting. */
    release(): void {
      for (const resume of paused) resume();
      paused = [];
    },
    untilReleased: () => new Promise<void>((resume) => paused.push(resume)),
    /** The fault for this call. Those that cover it strike one at a time, in the order they were added. */
    take(route: Route, requestId?: string): Fault | undefined {
      const fault = waiting.find(
        (each) => covers(each, route) && (!each.requestId || each.requestId === requestId),
      );
      if (!fault) return undefined;
      if (fault.skip > 0) {
        fault.skip -= 1;
        return undefined;
      }
      fault.times -= 1;
      if (fault.times === 0) waiting = waiting.filter((each) => each !== fault);
      return fault;
    },
  };
}

export function refusalOf(fault: Fault): Refusal {
  const status = fault.kind === "in_progress" ? 409 : fault.status;
  const { issue = status === 409 ? "PREVIOUS_REQUEST_IN_PROGRESS" : undefined } = fault;
  if (status === 401)
    return new Refusal(401, [], { error: "invalid_token", error_description: "Token expired." });
  return new Refusal(status, issue ? [{ issue }] : []);
}

/** What `fetch` throws when a connection breaks with the request already on its way. */
export function connectionLost(): TypeError {
  const cause = Object.assign(new Error("other side closed"), { code: "UND_ERR_SOCKET" });
  return new TypeError("fetch failed", { cause });
}

export const isConnectionLost = (error: unknown) =>
  error instanceof TypeError && error.message === "fetch failed";
