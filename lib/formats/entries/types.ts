import type { Json } from "../../json/value";
import type { DateOrder } from "../../scoring";
import type { SourceFile } from "../disk/files";
import type { Broken, Parsed } from "../parsing/json-text";
import type { SheetRows } from "../sheets/types";
import type { Side } from "./key-names";
import type { SharedLines } from "./shared-lines";

/** What a file holds for one document, before the answer or ground truth is looked for in it. */
export interface Entry {
  /** An id, or the name of a file or folder. */
  name: string;
  /** The key or column that gives the name, if one does. */
  nameKey?: string;
  file: string;
  line?: number;
  /** Its place in a list, counted from 1. */
  item?: number;
  broken?: Broken;
  value?: Json;
  /** In a sheet, what stands for the value, since only a schema can type the cells. */
  rows?: SheetRows;
  /** Reads its JSON from the file again, so that the value need not be held. */
  reread?(): Buffer;
  /**
   * It names its document itself, so `output` and `error` are its own keys and not the answer's.
   */
  isRecord?: boolean;
  /** Only its folder names the document, and the folder may hold other files. */
  isNamedByFolder?: boolean;
  /**
   * It counts only if nothing else is given for its document. Otherwise it is listed, or dropped.
   */
  fallback?: "listed" | "dropped";
  /** Another thread has its value, and sees to its scoring. */
  isElsewhere?: boolean;
}

/** Where the user says that things are. What is not picked is looked for. */
export interface Picks {
  /** Where the value lies in each record, such as `result.final`, or its column. */
  answerPath?: string;
  /** The key or column that names the document. */
  idKey?: string;
  /** The one folder or file to read, or the one system of a file that holds several. */
  folder?: string;
}

/** What messages call the picks. */
export const FLAGS = {
  answer: { answerPath: "--answer-path", idKey: "--id-key" },
  truth: { answerPath: "--truth-path", idKey: "--truth-id" },
};

export interface FormatContext extends Picks {
  side: Side;
  /** The order of day and month that the user picked. */
  dateOrder?: DateOrder;
  files: SourceFile[];
  /** The known documents that a name fits: one, none, or several if it is ambiguous. */
  matches(name: string): string[];
  /** The id that the nearest of a file's folders fits. */
  folderOwner(file: string): string | undefined;
  schemaOf(id: string): Json;
  /** Every schema, once. */
  schemas(): Json[];
  /** Parses JSON that starts at a line of a file. */
  parse(bytes: Uint8Array, file: string, line?: number): Parsed;
  /** `idKeys` are the keys that could name the document of a record that names none. */
  report(problem: { file: string; message: string; idKeys?: string[] }): void;
  countProblems(): number;
  sharedLines?: SharedLines;
}

/**
 * Given the files, a format returns its reader, which in turn returns nothing for a file that is
 * not its own.
 */
export type Format = (context: FormatContext) => (file: SourceFile) => Iterable<Entry> | undefined;

/** Where an entry lies, for messages. */
export function originOf({ name, file, line, item, rows, isNamedByFolder }: Entry): string {
  if (rows) return rows.where;
  if (line || item) return `${file}, ${line ? `line ${line}` : `item ${item}`}`;
  return name === file || isNamedByFolder ? file : `${file} ("${name}")`;
}
