import { IN_THIS_PROCESS } from "../../extractors/file-work";
import type { DocumentFile } from "../../formats/convert";

export const fitFile = ({ taken, ...document }: DocumentFile & { taken: string[] }) =>
  IN_THIS_PROCESS.fitDocument(document, taken);

export const countPictures = (file: Uint8Array) => IN_THIS_PROCESS.countPictures(file);

export const readPageTexts = (pdf: Uint8Array) => IN_THIS_PROCESS.pageTexts(pdf);
