import { Readable } from "node:stream";

/** A download that is written as fast as the client reads it. */
export function csvReply(name: string, lines: AsyncIterable<string>): Response {
  return new Response(Readable.toWeb(Readable.from(lines, { objectMode: false })) as ReadableStream, {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${name}.csv"`,
    },
  });
}
