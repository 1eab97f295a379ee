import { PDFDocument } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { messageOf, UserError } from "../../errors";
import { checkLimit } from "../disk/limits";
import type { Converted } from ".";

/** Anthropic takes 5 MB of base64 for a picture, and far more for a PDF. */
const MAX_PNG_BYTES = 3_500_000;
const SCREEN_SIZE = { width: 2400, height: 8000 };
const POINTS_AN_INCH = 72;
const LEAST_DOTS_AN_INCH = 150;

export async function countPictures(file: Uint8Array): Promise<number> {
  return (await sharp(file).metadata()).pages ?? 1;
}

const openPage = (file: Uint8Array, page: number) =>
  sharp(file, { page }).autoOrient().flatten({ background: "white" });

const pageAsPng = (file: Uint8Array, page: number) => openPage(file, page).png().toBuffer();

/** A page, counted from 1, as a data URL. One past the end gives the last. */
export async function pageForScreen(file: Uint8Array, page: number, quarterTurns: number) {
  try {
    const pages = await countPictures(file);
    const size = { ...SCREEN_SIZE, fit: "inside", withoutEnlargement: true } as const;
    const fitted = openPage(file, Math.min(page, pages) - 1)
      .rotate(90 * quarterTurns)
      .resize(size);
    const bytes = await fitted.webp({ quality: 85, effort: 1 }).toBuffer();
    return { url: `data:image/webp;base64,${bytes.toString("base64")}`, pages };
  } catch (error) {
    throw new UserError("bad_input", `The picture cannot be read: ${messageOf(error)}`);
  }
}

/** One picture as a PNG, and several, such as a fax's pages, as a PDF. No pixel is changed. */
export async function convertPicture(file: Uint8Array): Promise<Converted> {
  const { pages = 1, density = 0 } = await sharp(file).metadata();
  const first = await pageAsPng(file, 0);
  if (pages === 1 && first.length <= MAX_PNG_BYTES) return { file: first, extension: "png", pages };

  const pdf = await PDFDocument.create({ updateMetadata: false });
  const scale = POINTS_AN_INCH / Math.max(density, LEAST_DOTS_AN_INCH);
  let bytes = 0;
  for (let page = 0; page < pages; page++) {
    const png = page ? await pageAsPng(file, page) : first;
    bytes += png.length;
    checkLimit("document", bytes, "The converted picture");
    const image = await pdf.embedPng(png);
    const size = image.scale(scale);
    pdf.addPage([size.width, size.height]).drawImage(image, size);
    // This compresses the page, and lets go of its pixels.
    await image.embed();
  }
  return { file: await pdf.save(), extension: "pdf", pages };
}
