import { createHash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { firstNote } from "../store/notes";

export const newSecret = () => randomBytes(32).toString("base64url");

/** For tokens and links, which are too random to guess and so need no slow hash. */
export const hashSecret = (secret: string) => createHash("sha256").update(secret).digest("hex");

/** `name+tag@host` reaches the same mailbox as `name@host`, so it shares the quota. */
export const quotaHolder = (email: string) => hashSecret(email.replace(/\+[^@]*@/, "@"));

// One of the scrypt settings that OWASP's password storage guide lists: 32 MiB, three passes.
const COST = { N: 2 ** 15, r: 8, p: 3 };
const derive = promisify(scrypt) as (
  password: string,
  salt: string,
  length: number,
  options: object,
) => Promise<Buffer>;
// Hashing shares Node's four threads with file access, which must not starve.
const inTurn = pLimit(2);

async function hashWith(password: string, salt: string, { N, r, p }: typeof COST): Promise<string> {
  const key = await inTurn(() =>
    derive(password.normalize("NFKC"), salt, 32, { N, r, p, maxmem: 256 * N * r }),
  );
  return ["scrypt", N, r, p, salt, key.toString("base64url")].join("$");
}

export const hashPassword = (password: string) => hashWith(password, newSecret(), COST);

/** Takes as long for an account that has no password, or does not exist. */
export async function checkPassword(
  password: string,
  stored: string | null | undefined,
): Promise<boolean> {
  const [, N = COST.N, r = COST.r, p = COST.p, salt = ""] = stored?.split("$") ?? [];
  const hash = await hashWith(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return hash.length === stored?.length && timingSafeEqual(Buffer.from(hash), Buffer.from(stored));
}

/** Made once and kept in the database, so that every process on it accepts the same sessions. */
export const sessionSecret = () => firstNote("session secret", newSecret());
