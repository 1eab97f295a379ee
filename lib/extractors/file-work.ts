import { fitDocument } from "../formats/convert";
import { pageTexts } from "../formats/disk/pdf";

/** All that opens a document's file. A server does it in other processes, under limits. */
export interface FileWork {
  fitDocument: typeof fitDocument;
  countPictures(file: Uint8Array): Promise<number>;
  pageTexts(pdf: Uint8Array): Promise<string[]>;
}

export const IN_THIS_PROCESS: FileWork = {
  fitDocument,
  countPictures: async (file) => (await import("../formats/convert/picture")).countPictures(file),
  pageTexts,
};
