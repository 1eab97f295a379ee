import { messageOf } from "../../errors";
import { canFit } from "../../formats/convert";
import { TEXT_EXTENSIONS } from "../../formats/disk/file-kinds";
import { decodeText } from "../../formats/parsing/text";
import type { ExtractionTask } from "../extractor";
import { Rejected } from "../faults";
import { IN_THIS_PROCESS, type FileWork } from "../file-work";
import type { ProviderName } from "./name";

export type Input = "pdf" | "text";

/** The images that each provider's API takes, by extension. */
const IMAGES: Record<ProviderName, string[]> = {
  openai: ["png", "jpg", "jpeg", "webp", "gif"],
  anthropic: ["png", "jpg", "jpeg", "webp", "gif"],
  google: ["png", "jpg", "jpeg", "webp", "heic", "heif"],
  compatible: ["png", "jpg", "jpeg", "webp"],
  openrouter: ["png", "jpg", "jpeg", "webp", "gif"],
};

export const filesTakenBy = (provider: ProviderName) => [
  "pdf",
  ...TEXT_EXTENSIONS,
  ...IMAGES[provider],
];

/** Why a kind of file is not sent. `input` is the user's own choice, if they made one. */
export function whyNotSent(provider: ProviderName, extension: string, input?: Input) {
  if (!canFit(extension, filesTakenBy(provider)))
    return "the provider does not take this kind of file";
  const hasText = canFit(extension, ["pdf", ...TEXT_EXTENSIONS]);
  return input === "text" && !hasText ? "an image has no text layer for --input text" : undefined;
}

async function textLayer(pdf: Uint8Array, files: FileWork): Promise<string> {
  const pages = await files.pageTexts(pdf).catch((error) => {
    throw new Rejected(`unreadable PDF: ${messageOf(error)}`);
  });
  if (!pages.some(Boolean))
    throw new Rejected("no text: the PDF has no text layer, so nothing was sent");
  return pages.map((page, at) => `<page number="${at + 1}">\n${page}\n</page>`).join("\n");
}

function plainText(file: Uint8Array): string {
  try {
    return `<document>\n${decodeText(file, "The document")}\n</document>`;
  } catch (error) {
    throw new Rejected(`no text: ${messageOf(error)}`);
  }
}

/** The document as a part of the user's message. */
export async function documentPart(
  { file, extension }: ExtractionTask,
  input: Input,
  files = IN_THIS_PROCESS,
) {
  if (TEXT_EXTENSIONS.includes(extension)) return { type: "text", text: plainText(file) } as const;
  if (extension === "pdf" && input === "text")
    return { type: "text", text: await textLayer(file, files) } as const;
  const mediaType =
    extension === "pdf" ? "application/pdf" : `image/${extension.replace("jpg", "jpeg")}`;
  const data = Buffer.from(file.buffer, file.byteOffset, file.length).toString("base64");
  return { type: "file", mediaType, filename: `document.${extension}`, data } as const;
}
