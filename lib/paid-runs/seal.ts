// Encrypts providers' keys with a secret that is in neither the database nor its backups.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newSecret } from "../accounts/secrets";
import { UserError } from "../errors";
import { setting } from "../runtime/settings";
import { newId } from "../store/client";
import { dataFolder } from "../store/data-folder";

const CIPHER = "aes-256-gcm";
const IV_BYTES = 12;
const TAG_BYTES = 16;
const SHORTEST_SECRET = 32;

/** A link either makes the whole file or fails, so processes that race end with the same secret. */
function makeSecretFile(path: string): void {
  const draft = `${path}.${newId()}`;
  try {
    mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
    writeFileSync(draft, newSecret(), { mode: 0o600, flush: true });
    linkSync(draft, path);
  } catch {
    if (existsSync(path)) return;
    throw new UserError(
      "unavailable",
      "This site has nowhere to keep the secret that protects keys. Its operator must set EXTRACTBENCH_KEY_SECRET.",
    );
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

function siteSecret(): string {
  const given = setting("EXTRACTBENCH_KEY_SECRET");
  if (given && given.length < SHORTEST_SECRET)
    throw new UserError(
      "unavailable",
      `This site's EXTRACTBENCH_KEY_SECRET must have at least ${SHORTEST_SECRET} characters.`,
    );
  if (given) return given;
  const path = join(dataFolder(), "key-secret");
  if (!existsSync(path)) makeSecretFile(path);
  return readFileSync(path, "utf8").trim();
}

/** Each place has a key of its own, so a value that is copied to another row does not open. */
const keyFor = (place: string) => Buffer.from(hkdfSync("sha256", siteSecret(), "", place, 32));

export function seal(text: string, place: string): Uint8Array<ArrayBuffer> {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, keyFor(place), iv);
  const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return Buffer.concat([iv, cipher.getAuthTag(), body]);
}

/** Undefined if it was sealed with another secret, as after a restore on another machine. */
export function unseal(sealed: Uint8Array, place: string): string | undefined {
  const decipher = createDecipheriv(CIPHER, keyFor(place), sealed.subarray(0, IV_BYTES));
  decipher.setAuthTag(sealed.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
  const body = decipher.update(sealed.subarray(IV_BYTES + TAG_BYTES));
  try {
    return Buffer.concat([body, decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
