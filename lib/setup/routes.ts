import { z } from "zod";
import { SESSION_LIFE_MS } from "../auth/sessions";
import { hashToken, newToken } from "../auth/tokens";
import { readJson, validate } from "../http/body";
import { cookieHeaders, readCookie } from "../http/cookie";
import { failureResponse } from "../http/statuses";
import { ConfigurationError } from "../server/settings";
import { fail, ProblemError } from "../shared/problem";
import { DAY_MS } from "../shared/time";
import { findLocalModels } from "./local-models";
import { currentState, finish, type SetupContext, tryModel, tryPayPal, tryShop } from "./steps";
import type { Answers, ModelServer } from "./types";

const SETUP_COOKIE = "paypilot_setup";
const START_AGAIN = "stop the set-up with Ctrl-C and run it again, which prints a new link.";

const answer = z
  .string()
  .trim()
  .max(2000)
  .regex(/^\P{Cc}*$/u, "must be on one line");
const answers = z
  .object({ paypal: z.enum(["simulator", "sandbox", "live"]).optional() })
  .catchall(answer)
  .transform((all): Answers => Object.fromEntries(Object.entries(all).filter(([, value]) => value)));

export type RouteOptions = SetupContext & { modelServers: ModelServer[] };

/** All that the set-up page can ask. `code` lets one browser in, and nothing else does. */
export function setupRoutes(options: RouteOptions, onFinished: () => void) {
  const code = newToken();
  let admitted: string | undefined;
  let finishing = false;

  async function enter(request: Request): Promise<Response> {
    const given = validate(z.object({ code: z.string() }), await readJson(request)).code;
    if (isAdmitted(request)) return Response.json({});
    if (hashToken(given) !== hashToken(code))
      fail(
        "unauthorized",
        "This is not the link of the set-up that is running. Open the one that it printed last.",
      );
    if (admitted)
      fail("unauthorized", `This link has been used. Go on in the browser that opened it. Or ${START_AGAIN}`);
    const session = newToken();
    admitted = hashToken(session);
    return Response.json({}, { headers: cookieHeaders(request, session, DAY_MS, SETUP_COOKIE) });
  }

  function isAdmitted(request: Request): boolean {
    return hashToken(readCookie(request, SETUP_COOKIE) ?? "") === admitted;
  }

  async function save(request: Request, given: Answers): Promise<Response> {
    if (finishing) fail("already_done", "The settings are already being saved.");
    finishing = true;
    const session = await finish(options, given).catch((error) => {
      finishing = false;
      throw error;
    });
    onFinished();
    return Response.json({}, { headers: cookieHeaders(request, session, SESSION_LIFE_MS.cookie) });
  }

  async function dispatch(request: Request): Promise<Response> {
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (route === "POST /api/setup/session") return enter(request);
    const read = async () => validate(answers, await readJson(request));
    const handlers: Record<string, () => Promise<object>> = {
      "GET /api/setup": () => currentState(options),
      "GET /api/setup/local-models": () => findLocalModels(options.modelServers),
      "POST /api/setup/paypal": async () => tryPayPal(options, await read()),
      "POST /api/setup/model": async () => tryModel(options, await read()),
      "POST /api/setup/shop": async () => tryShop(options, await read()),
      "POST /api/setup": async () => save(request, await read()),
    };
    const handle =
      handlers[route] ?? fail("being_set_up", "PayPilot is being set up, and serves nothing else yet.");
    if (!isAdmitted(request))
      fail(
        "unauthorized",
        `Open the link that the set-up printed in the terminal. If it has been used, ${START_AGAIN}`,
      );
    const reply = await handle();
    return reply instanceof Response ? reply : Response.json(reply);
  }

  // Whoever got in runs this server, and is the one to mend a setting or a folder.
  const forTheOwner = (error: unknown) =>
    error instanceof ConfigurationError ? new ProblemError("invalid_request", error.faults.join(" ")) : error;

  return {
    code,
    respond: (request: Request) => dispatch(request).catch((error) => failureResponse(forTheOwner(error))),
  };
}
