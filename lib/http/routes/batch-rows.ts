import { z } from "zod";
import { listRows } from "../../engine/queries";
import { leaveOutRows, retryFailedRows } from "../../engine/redraw-batch";
import { rowsCsv } from "../../engine/rows-csv";
import { unknownVendorsOf } from "../../engine/unknown-vendors";
import { ROW_FILTERS } from "../../shared/action";
import { actionReply } from "../replies";
import { route } from "../route";
import { batchRow } from "../shapes";

const NO_SUCH_ACTION = { 404: "There is no such action." };

export const batchRowRoutes = [
  route({
    method: "GET",
    path: "/api/actions/{id}/rows",
    role: "viewer",
    summary: "Lists the rows of a batch, 100 a page.",
    query: z.object({
      page: z.coerce.number().int().min(1).max(100_000).optional(),
      only: z.enum(ROW_FILTERS).optional(),
      search: z.string().max(200).optional(),
    }),
    reply: z.object({ rows: z.array(batchRow), total: z.int(), next: z.int().optional() }),
    statuses: NO_SUCH_ACTION,
    handle: ({ shop, params, query }) => listRows(shop, params.id, query),
  }),
  route({
    method: "GET",
    path: "/api/actions/{id}/rows.csv",
    role: "viewer",
    summary: "Every row of a batch, with what became of it, as CSV.",
    produces: "text/csv",
    statuses: NO_SUCH_ACTION,
    handle: async ({ shop, params }) =>
      new Response(await rowsCsv(shop, params.id), {
        headers: {
          "content-type": "text/csv; charset=utf-8",
          "content-disposition": `attachment; filename="rows-${params.id}.csv"`,
        },
      }),
  }),
  route({
    method: "GET",
    path: "/api/actions/{id}/unknown-vendors",
    role: "viewer",
    summary: "Lists the payees that a batch leaves out because they are no vendors, as its rows name them.",
    reply: z.object({ vendors: z.array(z.object({ name: z.string(), email: z.string() })) }),
    statuses: NO_SUCH_ACTION,
    handle: async ({ shop, params }) => ({ vendors: await unknownVendorsOf(shop, params.id) }),
  }),
  route({
    method: "POST",
    path: "/api/actions/{id}/leave-out",
    role: "agent",
    summary:
      "Replaces a waiting batch with a new card that leaves out these rows: an agent its own, an approver any.",
    body: z.object({ rows: z.array(z.int()).describe("Row numbers. With none, it is only drawn afresh") }),
    reply: actionReply,
    statuses: { ...NO_SUCH_ACTION, 409: "`already_decided` or a policy refusal", 410: "`expired`" },
    handle: ({ shop, caller, params, body }) => leaveOutRows(shop, caller, params.id, body.rows),
  }),
  route({
    method: "POST",
    path: "/api/actions/{id}/retry",
    role: "agent",
    summary:
      "Draws a card for the rows of a batch that failed or were stopped, or leads to the one that was drawn.",
    reply: actionReply.extend({ repeated: z.literal(true).optional() }),
    statuses: { ...NO_SUCH_ACTION, 409: "`nothing_to_retry` or a policy refusal" },
    handle: ({ shop, caller, params }) => retryFailedRows(shop, caller, params.id),
  }),
];
