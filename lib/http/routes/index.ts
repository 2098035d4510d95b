import type { Route } from "../route";

/** Every route under /api. Access checks, the OpenAPI description and the role test derive from it. */
export const ROUTES: Route[] = [];
