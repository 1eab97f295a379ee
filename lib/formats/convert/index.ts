// Turns a document into a kind of file that its reader takes. Each converter's library is loaded
// only when it is needed.
import { isUserError, messageOf, UserError } from "../../errors";
import { TEXT_EXTENSIONS } from "../disk/file-kinds";
import { decodeText } from "../parsing/text";
import { escapeHtml, htmlPage } from "./html";

export interface DocumentFile {
  file: Uint8Array;
  /** In lower case, without the dot. */
  extension: string;
}

export interface Converted extends DocumentFile {
  /** Where the conversion counted them. */
  pages?: number;
}

const PICTURES = ["tif", "tiff", "gif", "webp", "avif"];

type Convert = (file: Uint8Array) => Promise<Converted>;

const asHtml = async (body: string | Promise<string>): Promise<Converted> => ({
  file: Buffer.from(htmlPage(await body)),
  extension: "html",
});

const OFFICE: Record<string, Convert> = {
  docx: async (file) => asHtml((await import("./word")).wordToHtml(file)),
  xlsx: async (file) => asHtml((await import("./excel")).excelToHtml(file)),
};

const textToHtml: Convert = (file) =>
  asHtml(`<pre>${escapeHtml(decodeText(file, "The document"))}</pre>`);

function converterFor(extension: string, taken: string[]): Convert | undefined {
  if (PICTURES.includes(extension) && taken.includes("png") && taken.includes("pdf"))
    return async (file) => (await import("./picture")).convertPicture(file);
  const isText = TEXT_EXTENSIONS.includes(extension);
  if (isText && taken.includes("txt")) return async (file) => ({ file, extension: "txt" });
  const toHtml = isText ? textToHtml : Object.hasOwn(OFFICE, extension) && OFFICE[extension];
  if (!toHtml) return undefined;
  if (taken.includes("html")) return toHtml;
  if (taken.includes("txt")) return async (file) => ({ ...(await toHtml(file)), extension: "txt" });
  return undefined;
}

/** Whether a reader of these extensions can be given the file, as it is or converted. */
export function canFit(extension: string, taken: string[]): boolean {
  return taken.includes(extension) || converterFor(extension, taken) !== undefined;
}

/** The document with one of these extensions. It is left alone if it has one. */
export async function fitDocument(document: DocumentFile, taken: string[]): Promise<Converted> {
  const { file, extension } = document;
  if (taken.includes(extension)) return { file, extension };
  const convert = converterFor(extension, taken);
  if (!convert) throw new UserError("bad_input", `A .${extension} file cannot be converted.`);
  try {
    return await convert(file);
  } catch (error) {
    if (isUserError(error)) throw error;
    throw new UserError("bad_input", `The .${extension} file cannot be read: ${messageOf(error)}`);
  }
}
