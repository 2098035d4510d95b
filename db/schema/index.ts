export * from "./accounts";
export * from "./actions";
export * from "./audit";
export * from "./books";
export * from "./chat";
export * from "./keys";
export * from "./policies";
export * from "./simulators";
