import { text } from "node:stream/consumers";
import mammoth from "mammoth";
import yauzl from "yauzl";
import { checkLimit } from "../disk/limits";

/** The text of a header or a footer, still escaped as XML, which HTML reads alike. */
function paragraphsIn(xml: string): string[] {
  return xml.split("</w:p>").flatMap((paragraph) => {
    const runs = [...paragraph.matchAll(/<w:t(?: [^<>]*)?>([^<]*)|<w:(?:tab|br)\/>/g)];
    const words = runs.map(([, run]) => run ?? " ").join("");
    return words.trim() ? `<p>${words}</p>` : [];
  });
}

/**
 * The library leaves out headers and footers, where an invoice has its sender. It also unpacks all
 * into memory, so the real size is measured on the way.
 */
async function readMargins(buffer: Buffer) {
  const margins = { header: new Set<string>(), footer: new Set<string>() };
  const zip = await yauzl.fromBufferPromise(buffer);
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    bytes += entry.uncompressedSize;
    checkLimit("document", bytes, "The Word file");
    // The stream fails as soon as it is longer than the zip says.
    const content = await text(await zip.openReadStreamPromise(entry));
    const kind = /^word\/(header|footer)\d*\.xml$/.exec(entry.fileName)?.[1];
    if (kind) for (const each of paragraphsIn(content)) margins[kind as "header"].add(each);
  }
  return margins;
}

/** Text, lists and tables. Pictures are left out. Links are the author's, and are not made safe. */
export async function wordToHtml(file: Uint8Array): Promise<string> {
  const buffer = Buffer.from(file);
  const { header, footer } = await readMargins(buffer);
  const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
  const { value } = await mammoth.convertToHtml({ buffer }, { convertImage });
  return [...header, value, ...footer].join("\n");
}
