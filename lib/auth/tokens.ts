import { createHash, randomBytes } from "node:crypto";

/** 256 random bits. The prefix lets logs and secret scanners recognise one. */
export function newToken(): string {
  return `pp_${randomBytes(32).toString("base64url")}`;
}

/** What is stored in a token's place. A fast hash will do, since there is nothing to guess from. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
