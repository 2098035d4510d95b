/**
 * Which fields of a tool's result an outsider wrote, at any depth, and whose words they are. A result
 * with none declares `{}`.
 */
export type OutsideFields = {
  /** The name and address of whom a row is about. They chose these too. */
  by?: string[];
  /** That person's own note or message to the shop. */
  notes?: string[];
  /** Any other text that the shop may not have written, such as an item or a reference. */
  other?: string[];
};
