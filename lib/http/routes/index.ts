import type { Route } from "../route";
import { actionRoutes } from "./actions";
import { attentionRoutes } from "./attention";
import { auditRoutes } from "./audit";
import { batchRowRoutes } from "./batch-rows";
import { bookRoutes } from "./books";
import { chatRoutes } from "./chat";
import { checkoutRoutes } from "./checkout";
import { customerRoutes } from "./customers";
import { demoRoutes } from "./demo";
import { eventRoutes } from "./events";
import { fileRoutes } from "./files";
import { healthRoutes } from "./health";
import { invitationRoutes } from "./invitations";
import { keyRoutes } from "./keys";
import { mcpRoutes } from "./mcp";
import { monthEndRoutes } from "./month-end";
import { openApiRoute } from "./openapi";
import { payoutRoutes } from "./payouts";
import { payPalWebhookRoute } from "./paypal-webhook";
import { policyRoutes } from "./policy";
import { refundRoutes } from "./refunds";
import { reportRoutes } from "./reports";
import { restoreRoutes } from "./restore";
import { scheduleRoutes } from "./schedules";
import { sessionRoutes } from "./session";
import { simulatorRoutes } from "./simulator";
import { toolRoutes } from "./tools";

/** Every route that is not a page. Access checks, the OpenAPI description and the role test derive from it. */
export const ROUTES: Route[] = [
  openApiRoute(() => ROUTES),
  ...actionRoutes,
  ...batchRowRoutes,
  ...attentionRoutes,
  ...bookRoutes,
  ...customerRoutes,
  ...monthEndRoutes,
  ...reportRoutes,
  payPalWebhookRoute,
  ...chatRoutes,
  ...checkoutRoutes,
  ...payoutRoutes,
  ...refundRoutes,
  ...demoRoutes,
  ...eventRoutes,
  ...fileRoutes,
  ...healthRoutes,
  ...keyRoutes,
  ...invitationRoutes,
  ...mcpRoutes,
  ...sessionRoutes,
  ...simulatorRoutes,
  ...toolRoutes,
  ...policyRoutes,
  ...auditRoutes,
  ...restoreRoutes,
  ...scheduleRoutes,
];
