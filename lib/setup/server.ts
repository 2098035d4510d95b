import { once } from "node:events";
import { createServer } from "node:http";
import { frontDoor } from "../http/front-door";
import { listen, type ServerOptions, turnAway } from "../http/server";
import { environment } from "../server/settings";
import { otherSettings } from "./answers";
import { type RouteOptions, setupRoutes } from "./routes";

type SetupOptions = RouteOptions & Pick<ServerOptions, "port" | "app">;

/** Serves the set-up page, on loopback whatever the settings say. */
export async function startSetup(options: SetupOptions) {
  const { requestsPerMinute } = otherSettings(environment(options.envFile, options.outer));
  const settings = { requestsPerMinute, url: undefined, trustProxy: false };
  const admit = frontDoor({ settings, exposed: false, now: Date.now });
  const server = createServer();
  const { code, respond } = setupRoutes(options, () => server.emit("saved"));
  let replied: Promise<unknown> | undefined;
  // Only once the reply that signs the owner in has gone may the port be given up.
  const finished = new Promise((resolve) => server.once("saved", () => resolve(replied)));

  const url = await listen(server, { host: "127.0.0.1", port: options.port });
  const port = Number(url.port || 80);
  const app = Promise.resolve(options.app(respond, port));
  server.on("request", (request, response) => {
    if (request.method === "POST" && request.url === "/api/setup")
      replied = Promise.all([replied, new Promise((gone) => response.once("close", gone))]);
    app
      .then((listener) => {
        admit(request, response);
        return listener(request, response);
      })
      .catch((error) => turnAway(response, error));
  });

  async function close(): Promise<void> {
    const closed = once(server, "close");
    server.close().closeAllConnections();
    await closed;
  }
  await app.catch(async (error) => {
    await close();
    throw error;
  });
  return { link: `${url.origin}/#setup=${code}`, port, finished, close };
}
