import { z } from "zod";
import { FIELDS } from "../../features/batches/fields";
import { loadFile, previewFile, saveFile } from "../../features/batches/files";
import { BATCH_KINDS, MAX_FILE_BYTES } from "../../shared/batches";
import { plainText } from "../../shared/text";
import { readBytes } from "../body";
import { route } from "../route";

const name = z.string().overwrite(plainText).trim().min(1).max(255);

export const fileRoutes = [
  route({
    method: "POST",
    path: "/api/files",
    role: "agent",
    summary: "Reads a CSV, TSV or .xlsx file for batch_create. `sheet` chooses among a workbook's sheets.",
    query: z.object({ name, sheet: name.optional() }),
    consumes: "application/octet-stream",
    reply: z.object({
      file: z.object({ file_id: z.string(), name: z.string(), columns: z.array(z.string()), rows: z.int() }),
    }),
    statuses: {
      201: "The file was read.",
      413: "It is over 5 MB or 5,000 rows, or unpacks to too much.",
      422: "It cannot be read, or is a workbook with several lists.",
    },
    async handle({ shop, request, query }) {
      const file = await saveFile(shop, query.name, await readBytes(request, MAX_FILE_BYTES), query.sheet);
      return Response.json({ file }, { status: 201 });
    },
  }),
  route({
    method: "GET",
    path: "/api/files/{id}",
    role: "agent",
    summary: "Shows a file's first rows, and what each kind of batch would take its columns for.",
    handle: async ({ shop, params }) => previewFile(await loadFile(shop, params.id)),
  }),
  route({
    method: "GET",
    path: "/api/batch-template.csv",
    role: "viewer",
    summary: "Gives the headings for a kind of batch, over one row as an example.",
    query: z.object({ kind: z.enum(BATCH_KINDS) }),
    produces: "text/csv",
    handle({ query: { kind } }) {
      const fields = FIELDS[kind].filter(({ example }) => example);
      const lines = [fields.map(({ label }) => label), fields.map(({ example }) => example)];
      const headers = {
        "content-type": "text/csv; charset=utf-8",
        "content-disposition": `attachment; filename="${kind}-template.csv"`,
      };
      return new Response(lines.map((cells) => `${cells.join(",")}\r\n`).join(""), { headers });
    },
  }),
];
