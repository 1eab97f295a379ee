import { UserError } from "../../errors";

const utf8 = new TextDecoder("utf-8", { fatal: true });

function notUtf8(name: string): UserError {
  return new UserError(
    "bad_input",
    `${name} is not UTF-8 text. It may be in another encoding, such as UTF-16 from PowerShell or Windows-1252 from Excel: save it again as UTF-8. If it is compressed, end its name in .gz or .zip.`,
  );
}

/** UTF-8, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  // Without its mark, UTF-16 passes for UTF-8 in which every other byte is NUL.
  if (bytes.length > 1 && (bytes[0] === 0) !== (bytes[1] === 0)) throw notUtf8(name);
  try {
    return utf8.decode(bytes);
  } catch {
    throw notUtf8(name);
  }
}

const UNSTORABLE = /[\0\p{Cs}]/gu;

/**
 * For ids, tags and titles, which a database keeps as text. Values of documents may hold anything.
 */
export function checkStorable(text: string, what: string): string {
  if (text.search(UNSTORABLE) < 0) return text;
  throw new UserError(
    "bad_input",
    `${what} holds a NUL or half of a surrogate pair: ${JSON.stringify(text.slice(0, 200))}. Remove it.`,
  );
}

/** Text that Postgres accepts, for what quotes a user's text. */
export const toStorable = (text: string) => text.replace(UNSTORABLE, "\uFFFD");
