import { withPdf } from "../../formats/disk/pdf";

/** The text layer of each page, with its line breaks. A scan gives empty text. */
export function pageTexts(bytes: Uint8Array): Promise<string[]> {
  return withPdf(bytes, async (pdf) => {
    const texts: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const pieces = items.map((item) =>
        "str" in item ? item.str + (item.hasEOL ? "\n" : "") : "",
      );
      texts.push(pieces.join("").trim());
    }
    return texts;
  });
}
