export { WEBHOOK_ID } from "./api/webhooks";
export type { FaultRequest } from "./faults";
export { largeShop } from "./fixtures/large-shop";
export { sampleShop } from "./fixtures/sample-shop";
export { serveSimulator } from "./serve";
export { createSimulator, type Simulator } from "./simulator";
export type { State } from "./state";
