import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { createControl } from "./control";
import { isConnectionLost } from "./faults";
import { DEFAULT_PAGES_URL, type Simulator } from "./simulator";

const CONTROL = "/_simulator/";
const PAGES = "/simulator";

async function toRequest(incoming: IncomingMessage, origin: string, signal: AbortSignal): Promise<Request> {
  const { method = "GET", url = "/", headersDistinct } = incoming;
  const headers = Object.entries(headersDistinct).map(([name, values = []]): [string, string] => [
    name,
    values.join(", "),
  ]);
  const body = method === "GET" || method === "HEAD" ? undefined : new Uint8Array(await buffer(incoming));
  return new Request(origin + url, { method, headers, body, signal });
}

/** The API, the buyer's pages under /simulator and control under /_simulator, on one port. */
export async function serveSimulator(sim: Simulator, { port = 0, host = "127.0.0.1" } = {}) {
  const control = createControl(sim);
  let url = "";

  function dispatch(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith(CONTROL)) return control(request, pathname.slice(CONTROL.length));
    return pathname.startsWith(`${PAGES}/`) ? sim.pages(request) : sim.fetch(request);
  }

  const server = createServer(async (incoming, outgoing) => {
    const gone = new AbortController();
    outgoing.once("close", () => gone.abort());
    try {
      const response = await dispatch(await toRequest(incoming, url, gone.signal));
      const body = Buffer.from(await response.arrayBuffer());
      outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(body);
    } catch (error) {
      if (gone.signal.aborted || isConnectionLost(error)) outgoing.destroy();
      else outgoing.writeHead(500, { "content-type": "text/plain" }).end(`The simulator failed: ${error}`);
    }
  });
  await once(server.listen(port, host), "listening");
  url = `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  if (sim.settings.pagesUrl === DEFAULT_PAGES_URL) sim.settings.pagesUrl = url + PAGES;

  return {
    url,
    close(): Promise<void> {
      const closed = new Promise<void>((resolve) => server.close(() => resolve()));
      server.closeAllConnections();
      return closed;
    },
  };
}
