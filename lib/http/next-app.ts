import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fail } from "../shared/problem";
import { logTheConsole } from "../system/log";
import { packageRoot } from "../system/package-root";
import type { ServerOptions } from "./server";

declare global {
  /** Next bundles its own copy of all that a handler imports, so the one runtime is reached through this. */
  var paypilotRoutes: ((request: Request) => Promise<Response>) | undefined;
}

// The set-up hands its port to the server, and one Next serves both.
let pages: ReturnType<ServerOptions["app"]> | undefined;

/** The built web app or, under NODE_ENV=development in a clone, one that follows its sources. */
export const nextApp: ServerOptions["app"] = (routes, port) => {
  globalThis.paypilotRoutes = routes;
  pages ??= startNext(port);
  return pages;
};

async function startNext(port: number) {
  const dev = process.env.NODE_ENV === "development";
  if (!dev && !existsSync(join(packageRoot, process.env.NEXT_DIST_DIR ?? ".next", "BUILD_ID"))) {
    fail("not_built", 'The web app has not been built. Run "npm run build".');
  }
  const { default: next } = await import("next");
  // Next would take every request with an Upgrade header from our server and never answer, and some
  // clients send one by default. Only reloading needs that, so it is given a server that listens nowhere.
  const httpServer = dev ? undefined : createServer();
  const app = next({ dev, dir: packageRoot, hostname: "localhost", port, quiet: !dev, httpServer });
  await app.prepare();
  if (!dev) logTheConsole();
  return app.getRequestHandler();
}
