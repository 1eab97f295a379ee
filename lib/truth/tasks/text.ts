import { pageTexts } from "../../formats/disk/pdf";
import { fromChunks, toChunks } from "../../store/packing";

const PLAIN = /^(txt|md|csv|tsv|json|eml)$/;
const MARKED_UP = /^(html?|xml|svg)$/;

async function textOf(bytes: Buffer, extension: string): Promise<string> {
  if (extension === "pdf") {
    // A page that pdf.js cannot read only leaves a draft without this evidence.
    const pages = await pageTexts(bytes).catch(() => []);
    return pages.join("\n");
  }
  if (MARKED_UP.test(extension)) return bytes.toString().replace(/<[^<>]*>/g, " ");
  return PLAIN.test(extension) ? bytes.toString() : "";
}

/** A document's text, packed. It is empty for a picture, or a kind of file that is not read. */
export async function readText({ file, extension }: { file: Uint8Array[]; extension: string }) {
  return toChunks(Buffer.from(await textOf(fromChunks(file), extension)));
}
