import type { Route } from "../route";
import { auditRoutes } from "./audit";
import { policyRoutes } from "./policy";

/** Every route under /api. Access checks, the OpenAPI description and the role test derive from it. */
export const ROUTES: Route[] = [...policyRoutes, ...auditRoutes];
