export * from "./accounts";
export * from "./actions";
export * from "./audit";
export * from "./chat";
export * from "./policies";
