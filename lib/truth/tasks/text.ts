import { withPdf } from "../../formats/disk/pdf";
import { fromChunks, toChunks } from "../../store/packing";

const PLAIN = /^(txt|md|csv|tsv|json|eml)$/;
const MARKED_UP = /^(html?|xml|svg)$/;

function textOfPdf(bytes: Uint8Array): Promise<string> {
  return withPdf(bytes, async (pdf) => {
    const pieces: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      for (const item of (await page.getTextContent()).items)
        if ("str" in item) pieces.push(item.str, item.hasEOL ? "\n" : "");
      pieces.push("\n");
      page.cleanup();
    }
    return pieces.join("");
  });
}

async function textOf(bytes: Buffer, extension: string): Promise<string> {
  // A page that pdf.js cannot read only leaves a draft without this evidence.
  if (extension === "pdf") return textOfPdf(bytes).catch(() => "");
  if (MARKED_UP.test(extension)) return bytes.toString().replace(/<[^<>]*>/g, " ");
  return PLAIN.test(extension) ? bytes.toString() : "";
}

/** A document's text, packed. It is empty for a picture, or a kind of file that is not read. */
export async function readText({ file, extension }: { file: Uint8Array[]; extension: string }) {
  return toChunks(Buffer.from(await textOf(fromChunks(file), extension)));
}
