import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const SECRET = "a secret that the receiver shares";

/** Takes webhooks on loopback. Each of `answers` deals with one, and the rest get 204. */
export async function receiver(...answers) {
  const heard = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    heard.push({ path: request.url, headers: request.headers, raw, body: JSON.parse(raw || "null") });
    (answers.shift() ?? answer(204))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { heard, url: `http://127.0.0.1:${server.address().port}/hook/very-secret-path` };
}

export const answer = (status, headers) => (response) => response.writeHead(status, headers).end();
