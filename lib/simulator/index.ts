export { WEBHOOK_ID, type WebhookEvent } from "./api/webhooks";
export type { FaultRequest } from "./faults";
export { largeShop } from "./fixtures/large-shop";
export { sampleShop } from "./fixtures/sample-shop";
export { serveSimulator } from "./serve";
export { createSimulator, type Simulator, type SimulatorOptions } from "./simulator";
export type { Movement, State } from "./state";
