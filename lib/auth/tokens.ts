import { createHash, randomBytes } from "node:crypto";

/** 256 random bits. The prefix lets logs and secret scanners recognise one. */
export function newToken(): string {
  return `pp_${randomBytes(32).toString("base64url")}`;
}

/** What is stored in a token's place. A fast hash will do, since there is nothing to guess from. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

/** For a key that a person chose: short, of few different characters, or one word over and over. */
export function isGuessable(key: string): boolean {
  return key.length < 20 || new Set(key).size < 8 || /^(.+?)\1+\W*\d*$/.test(key);
}
