import { fail } from "../../shared/problem";
import { readBytes } from "../body";
import { buyerPage } from "../buyer-page";
import { openRoute } from "../route";

export const simulatorRoutes = (["GET", "POST"] as const).map((method) =>
  openRoute({
    method,
    path: "/simulator/{page*}",
    summary: "The simulated PayPal pages on which a buyer pays an invoice or approves a link.",
    produces: "text/html",
    statuses: { 404: "There is no such page, or PayPal is not simulated." },
    async handle({ runtime: { simulator, visitors }, visitor, request }) {
      if (!simulator) fail("not_found", "These pages exist only with the simulator.");
      // In the public demo a page opens only for the visitor whose shop made it.
      if (visitors && !visitor) return buyerPage("unknown_link", { simulated: true });
      const body = method === "POST" ? await readBytes(request) : undefined;
      const { pages } = visitor?.simulator() ?? simulator;
      return pages(new Request(request.url, { method, headers: request.headers, body }));
    },
  }),
);
