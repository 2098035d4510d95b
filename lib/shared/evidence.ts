/** PayPal takes a file of under 10 MB. */
export const MAX_EVIDENCE_BYTES = 9_999_999;

/** The line of a card that names its file's hash, by which the file can be fetched. */
export const EVIDENCE_HASH_LABEL = "File's SHA-256";
