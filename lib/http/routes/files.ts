import { z } from "zod";
import { FIELDS } from "../../features/batches/fields";
import { loadFile, previewFile, saveFile } from "../../features/batches/files";
import { findEvidence, openEvidence, saveEvidence } from "../../features/disputes/evidence-files";
import { BATCH_KINDS, MAX_FILE_BYTES } from "../../shared/batches";
import { MAX_EVIDENCE_BYTES } from "../../shared/evidence";
import { fail } from "../../shared/problem";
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
    method: "POST",
    path: "/api/evidence",
    role: "agent",
    summary: "Keeps a JPG, GIF, PNG or PDF for dispute_respond. Nothing goes to PayPal yet.",
    query: z.object({ name }),
    consumes: "application/octet-stream",
    reply: z.object({
      file: z.object({
        file_id: z.string(),
        name: z.string(),
        type: z.string(),
        size: z.int(),
        sha256: z.string(),
      }),
    }),
    statuses: {
      201: "The file is kept, under a name that PayPal takes.",
      413: "It is not under 10 MB, or too many files are waiting.",
      422: "It is of another kind.",
    },
    async handle({ shop, request, query }) {
      const { id, ...file } = await saveEvidence(
        shop,
        query.name,
        await readBytes(request, MAX_EVIDENCE_BYTES),
      );
      return Response.json({ file: { file_id: id, ...file } }, { status: 201 });
    },
  }),
  route({
    method: "GET",
    path: "/api/evidence/{id}",
    role: "viewer",
    summary: "Gives an evidence file, by its id or by the SHA-256 on its card.",
    produces: "application/octet-stream",
    statuses: { 404: "It is no longer kept." },
    async handle({ shop, params }) {
      const file = await openEvidence(shop, await findEvidence(shop, params.id));
      if (!file) fail("not_found", "The file that is kept is not the one that was uploaded.");
      const headers = {
        "content-type": file.type,
        "content-disposition": `attachment; filename="${file.name}"`,
      };
      return new Response(file, { headers });
    },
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
