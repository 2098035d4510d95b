export const BATCH_KINDS = ["payout", "invoice", "refund", "tracking"] as const;

export type BatchKind = (typeof BATCH_KINDS)[number];

export const MAX_FILE_BYTES = 5 * 1024 * 1024;
export const MAX_ROWS = 5000;
/** To one message. */
export const MAX_ATTACHED = 4;

/** In `columns`, for an argument that no column gives, whatever the headings suggest. */
export const NO_COLUMN = "none";

/** A number is one that a workbook stores as such, and so has one reading. */
export type Cell = string | number;

/** `row` is the number that a spreadsheet shows beside it. `overflows`: it has more cells than headings. */
export type SheetRow = { row: number; cells: Cell[]; overflows?: true };

/** What a file says of how its numbers are written, outside the cells themselves. */
export type Hints = { semicolons?: true; percentFormat?: true; currencySigns?: string[] };

/** The table in a file, without its title, blank rows and footer. */
export type Sheet = { columns: string[]; rows: SheetRow[]; totals: SheetRow[]; hints: Hints };

export type UploadedFile = { file_id: string; name: string; columns: string[]; rows: number };

/** An argument that a sheet can give. `column` is the heading that is taken for it, unless `columns` says. */
type FieldChoice = {
  name: string;
  label: string;
  column?: string;
  /** It is in the template. */
  usual: boolean;
  /** The headings do not settle it, so somebody must. */
  doubtful: boolean;
};

export type FilePreview = {
  file: UploadedFile;
  first_rows: { row: number; cells: string[] }[];
  fields: Record<BatchKind, FieldChoice[]>;
};

/** The file that a batch was drawn from. `reading` says which column was taken for what. */
export type BatchFile = { id: string; name: string; reading: string };
