import { actionCancel } from "./actions/action-cancel";
import type { Tool } from "./tool";

/** Every tool. Chat, MCP, the HTTP API and its description all derive from this list. */
export const TOOLS: Tool[] = [actionCancel];
