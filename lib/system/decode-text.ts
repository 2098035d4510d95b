import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** A file's text, from UTF-8 or from UTF-16 with a byte-order mark. Any other gives a fault, with its line. */
export function decodeText(bytes: Uint8Array): { text: string; fault?: string } {
  const text = legacyHookDecode(bytes);
  // The decoder leaves U+FFFD for what it cannot read, and unmarked UTF-16 comes out full of NULs.
  const at = text.search(/[\ufffd\0]/);
  if (at < 0) return { text };
  const advice = "Open the file in an editor, and save it with the encoding UTF-8";
  return { text, fault: `line ${lineAt(text, at)}: this is not UTF-8 text. ${advice}.` };
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
