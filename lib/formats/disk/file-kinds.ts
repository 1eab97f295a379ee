/** How a browser is given a document: drawn by pdf.js, as a picture, or only to be saved. */
export type FileKind = "pdf" | "image" | "other";

/** Pictures that every browser draws and that can hold no script. TIFF and SVG are not such. */
const SHOWN_IMAGES = new Set(["png", "jpg", "jpeg", "webp", "gif", "bmp", "avif"]);

export const TEXT_EXTENSIONS = ["txt", "md", "csv", "tsv", "html", "htm", "xml", "json", "eml"];

// An extension has a letter in it, so that "report.2024" keeps its year.
const EXTENSION = /(?<=[^/])\.(\d?[a-z][a-z\d]{0,9})$/i;

/** In lower case, without the dot. Empty if the name has none. */
export const extensionOf = (name: string) => EXTENSION.exec(name)?.[1]!.toLowerCase() ?? "";

export const withoutExtension = (name: string) => name.replace(EXTENSION, "");

export const withExtension = (stem: string, extension: string) =>
  extension ? `${stem}.${extension}` : stem;

/** Those of files that are taken for documents wherever a table names one. */
export const isKnownExtension = (extension: string) =>
  SHOWN_IMAGES.has(extension) ||
  /^(pdf|tiff?|heic|svg|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|md|csv|html?|xml|json|eml|msg|zip)$/.test(
    extension,
  );

/** What the site can make of a file that no browser is given to draw. */
export function previewKindOf(extension: string): "text" | "picture" | undefined {
  if (isTiff(extension)) return "picture";
  return [...TEXT_EXTENSIONS, "docx", "xlsx"].includes(extension) ? "text" : undefined;
}

export function kindOf(extension: string): FileKind {
  if (extension === "pdf") return "pdf";
  return SHOWN_IMAGES.has(extension) ? "image" : "other";
}

export const isTiff = (extension: string) => extension === "tif" || extension === "tiff";
