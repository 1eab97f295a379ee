import type { Json } from "../../../json/value";

/** One document's gold, wherever it is kept. */
export interface Gold {
  key: string;
  /** Its file, and its line if it shares the file. */
  where: string;
  tags?: Json;
  source(): Buffer;
  read(source: Buffer, schema: Json): Json;
}

/** The key of the document that a row or a record names. */
export type KeyOf = (name: string) => string;
