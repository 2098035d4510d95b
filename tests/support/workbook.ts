import { crc32, deflateRawSync } from "node:zlib";

/** A zip file of `parts`, by name. With `statedSize`, its headers lie about what each unpacks to. */
export function zip(parts, { statedSize } = {}) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(parts)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(data);
    const facts = Buffer.alloc(26);
    facts.writeUInt16LE(20, 0);
    facts.writeUInt16LE(8, 4);
    facts.writeUInt32LE(crc32(data), 10);
    facts.writeUInt32LE(packed.length, 14);
    facts.writeUInt32LE(statedSize ?? data.length, 18);
    facts.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    entries.push(Buffer.from("PK\x03\x04"), facts, name, packed);
    directory.push(Buffer.from("PK\x01\x02\x14\0"), facts, place, name);
    offset += 30 + name.length + packed.length;
  }
  const end = Buffer.alloc(18);
  end.writeUInt16LE(directory.length / 4, 4);
  end.writeUInt16LE(directory.length / 4, 6);
  end.writeUInt32LE(Buffer.concat(directory).length, 8);
  end.writeUInt32LE(offset, 12);
  return Buffer.concat([...entries, ...directory, Buffer.from("PK\x05\x06"), end]);
}

/**
 * An .xlsx file. Each sheet is its rows, or else their XML. A cell is text, a number, or
 * `[number, format]`.
 */
export function workbook(sheets, options) {
  const formats = [];
  const cellOf = (cell, at) => {
    if (typeof cell === "string") return `<c r="${at}" t="inlineStr"><is><t>${cell}</t></is></c>`;
    const [number, format] = [cell].flat();
    return `<c r="${at}" s="${format ? formats.push(format) : 0}"><v>${number}</v></c>`;
  };
  const rowOf = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, at) => cellOf(cell, String.fromCharCode(65 + at) + (row + 1))).join("")}</row>`;
  const each = (write) => Object.keys(sheets).map((name, at) => write(name, at + 1));
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const data = each((name, n) => [
    `xl/worksheets/sheet${n}.xml`,
    `<worksheet><sheetData>${typeof sheets[name] === "string" ? sheets[name] : sheets[name].map(rowOf).join("")}</sheetData></worksheet>`,
  ]);
  const numFmts = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`);
  const xfs = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`);
  return zip(
    {
      "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`).join("")}</sheets></workbook>`,
      "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="worksheets/sheet${n}.xml"/>`).join("")}</Relationships>`,
      "xl/styles.xml": `<styleSheet><numFmts>${numFmts.join("")}</numFmts><cellXfs><xf numFmtId="0"/>${xfs.join("")}</cellXfs></styleSheet>`,
      ...Object.fromEntries(data),
    },
    options,
  );
}
