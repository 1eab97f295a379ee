import type { Json } from "../../../json/value";
import { readBytes, type SourceFile } from "../../files";
import { requireJson } from "../../json-text";
import type { Part } from "./parts";

/** One document's gold, wherever it is kept. */
export interface Gold {
  key: string;
  /** Its file, and its line if it shares the file. */
  where: string;
  source(): Buffer;
  read(source: Buffer, schema: Json): Json;
}

function goldFile(key: string, file: SourceFile): Gold {
  return {
    key,
    where: file.name,
    source: () => readBytes(file),
    read: (source) => requireJson(source, file.name),
  };
}

export function findGold(parts: Part[]): Gold[] {
  return parts.flatMap(({ role, key, file }) =>
    role === "gold" || role === "folder gold" ? goldFile(key, file) : [],
  );
}
