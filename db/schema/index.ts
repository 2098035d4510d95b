export * from "./accounts";
export * from "./actions";
export * from "./audit";
export * from "./policies";
