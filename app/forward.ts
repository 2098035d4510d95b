/** Hands a request to the route table in lib/http/routes, which the `paypilot` command has wired up. */
export async function forward(request: Request): Promise<Response> {
  if (globalThis.paypilotRoutes) return globalThis.paypilotRoutes(request);
  const message = 'Start PayPilot with "paypilot serve" or "paypilot demo", not with "next".';
  return Response.json({ error: { code: "not_started", message } }, { status: 503 });
}
