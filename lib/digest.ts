import { createHash } from "node:crypto";

/** The SHA-256 of the parts, one after another, in hex. */
export function digestOf(parts: (Uint8Array | string)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex");
}
