// One file of records may hold the answers of several systems, told apart as in a sheet.
import { isObject } from "../../json/value";
import type { SourceFile } from "../disk/files";
import { entryReader } from "../entries/formats";
import type { Entry, FormatContext } from "../entries/types";
import { parseJsonBytes } from "../parsing/json-text";
import { isSystemHeading } from "../sheets/systems";
import { Shape } from "./answer/shape";
import { objectAt } from "./loose";

/** The system that a record names, at its top or under `meta`. Empty if it names none. */
export function systemOf({ name, value, isRecord }: Entry, context: FormatContext): string {
  const [id] = isRecord ? context.matches(name) : [];
  if (id === undefined || !isObject(value)) return "";
  const isField = (key: string) =>
    !("output" in value) && Shape.of(context.schemaOf(id)).declares(key);
  const members = [value, objectAt(value.meta)].flatMap((each) => Object.entries(each));
  return members
    .flatMap(([key, text]) =>
      typeof text === "string" && isSystemHeading(key) && !isField(key) ? text : [],
    )
    .join(" / ");
}

/** It takes a reading of its own, of which nothing is reported. */
export function systemsIn(file: SourceFile, context: FormatContext): string[] {
  const read = entryReader({
    ...context,
    sharedLines: undefined,
    report: () => {},
    parse: (bytes, name) => parseJsonBytes(bytes, name),
  });
  const systems = new Set<string>();
  for (const entry of read(file) ?? []) systems.add(systemOf(entry, context));
  return [...systems].filter(Boolean);
}
