export * from "./accounts";
export * from "./actions";
export * from "./audit";
export * from "./books";
export * from "./chat";
export * from "./policies";
