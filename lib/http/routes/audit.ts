import { Readable } from "node:stream";
import { z } from "zod";
import { readCheckpoints } from "../../audit/checkpoint";
import { exportLines } from "../../audit/read";
import { searchEntries } from "../../audit/search";
import { verifyChain } from "../../audit/verify";
import { text } from "../../features/common/arguments";
import { route } from "../route";

export const auditRoutes = [
  route({
    method: "GET",
    path: "/api/audit",
    role: "viewer",
    summary: "Searches the audit log, newest first.",
    query: z.object({
      text: text(200).optional(),
      event: text(50).optional(),
      action_id: text(50).optional(),
      before: z.coerce.number().int().positive().optional(),
    }),
    handle: ({ shop, query }) => searchEntries(shop, { ...query, actionId: query.action_id }),
  }),
  route({
    method: "GET",
    path: "/api/audit/verify",
    role: "viewer",
    summary: "Walks the audit chain, and names the first entry that does not hold.",
    handle: async ({ shop, runtime }) =>
      verifyChain(shop, (await readCheckpoints(runtime.settings.dataDir))[shop.account]),
  }),
  route({
    method: "GET",
    path: "/api/audit/export",
    role: "viewer",
    summary: "The whole audit log as JSON Lines.",
    handle: ({ shop }) =>
      new Response(
        Readable.toWeb(Readable.from(exportLines(shop), { objectMode: false })) as ReadableStream,
        {
          headers: {
            "content-type": "application/jsonl; charset=utf-8",
            "content-disposition": 'attachment; filename="paypilot-audit.jsonl"',
          },
        },
      ),
  }),
];
