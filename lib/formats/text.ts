import { UserError } from "../errors";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** UTF-8, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new UserError(
      "bad_input",
      `${name} is not UTF-8 text. It may be in another encoding, such as UTF-16 from PowerShell or Windows-1252 from Excel: save it again as UTF-8.`,
    );
  }
}
