import { describeRoutes } from "../openapi";
import { type Route, route } from "../route";

/** The route that describes all the others, and itself. */
export function openApiRoute(routes: () => Route[]): Route {
  return route({
    method: "GET",
    path: "/api/openapi.json",
    role: "viewer",
    summary: "This description, in OpenAPI 3.1.",
    handle: ({ shop }) => describeRoutes(routes(), shop.url),
  });
}
