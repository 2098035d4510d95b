import { loadFile } from "../features/batches/files";
import { maskCardNumbersIn } from "../shared/card-numbers";
import type { AttachedFile } from "../shared/chat";
import { clip } from "../shared/text";
import type { Shop } from "../shop";

const ROWS_SHOWN = 3;
const COLUMNS_SHOWN = 12;
const CELL_CHARS = 30;
const NAME_CHARS = 80;
const SHOWN_CHARS = 1000;

/** All that a model learns of a file, however large: enough to tell what kind of list it is. */
export async function attachFile(shop: Shop, id: string): Promise<AttachedFile> {
  const { name, sheet } = await loadFile(shop, id);
  const short = (cells: unknown[]) =>
    cells.slice(0, COLUMNS_SHOWN).map((cell) => clip(String(cell), CELL_CHARS));
  // Masked before it is cut short, since half a card number would not be recognised.
  const first = maskCardNumbersIn(sheet.rows.slice(0, ROWS_SHOWN).map(({ cells }) => cells.map(String)));
  const file = {
    file_id: id,
    name: clip(name, NAME_CHARS),
    rows: sheet.rows.length,
    columns: short(maskCardNumbersIn(sheet.columns)),
    first_rows: first.map(short),
  };
  while (file.first_rows.length > 0 && JSON.stringify(file).length > SHOWN_CHARS) file.first_rows.pop();
  return file;
}
