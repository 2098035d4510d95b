import type { Operation } from "../operation";

const OPERATIONS: Operation<unknown>[] = [];

/** The operation behind a stored action. */
export function operationOf(kind: string): Operation<unknown> {
  const operation = OPERATIONS.find((candidate) => candidate.kind === kind);
  if (!operation) throw new Error(`No operation is registered as "${kind}".`);
  return operation;
}
