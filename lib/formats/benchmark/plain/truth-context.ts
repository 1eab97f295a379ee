import { UserError } from "../../../errors";
import { canonicalJson, type Json } from "../../../json/value";
import { DocumentNames } from "../../entries/names";
import type { FormatContext } from "../../entries/types";
import { readBytes } from "../../disk/files";
import { parseJsonBytes, refuseRepeatedKey, requireJson } from "../../parsing/json-text";
import { isAnySheet } from "../../sheets/table";
import { checkTypes, readSchema } from "../schema";
import type { TruthPicks } from "../types";
import { isGold, type Part } from "./parts";

/** Ground truth is read as predictions are, except that any fault stops the reading. */
export function truthContext(parts: Part[], documents: Part[], picks: TruthPicks): FormatContext {
  const names = new DocumentNames([...new Set(documents.map(({ key }) => key))]);
  const roles = new Map(parts.filter(isGold).map(({ file, role }) => [file.name, role]));
  const hasSheet = parts.some((part) => isGold(part) && isAnySheet(part.file.name));
  const read = ({ file }: Part) => {
    const schema = readSchema(requireJson(readBytes(file), file.name), file.name);
    return [canonicalJson(schema), hasSheet ? checkTypes(schema, file.name) : schema] as const;
  };
  const schemaParts = parts.filter(({ role }) => role.endsWith("schema"));
  let distinct: Json[] | undefined;
  const schemas = () => (distinct ??= [...new Map(schemaParts.map(read)).values()]);
  return {
    side: "truth",
    files: [],
    idKey: picks.truthId,
    answerPath: picks.truthPath,
    dateOrder: picks.dateOrder,
    matches(name) {
      if (!roles.has(name)) return names.matches(name);
      return roles.get(name) === "gold" && isAnySheet(name) ? [name] : [];
    },
    folderOwner: () => undefined,
    schemas,
    schemaOf: () => schemas()[0] ?? {},
    parse: (bytes, file, line) =>
      parseJsonBytes(bytes, file, refuseRepeatedKey(line ? `${file}, line ${line}` : file)),
    report({ file, message }) {
      throw new UserError("bad_input", `${file}: ${message}`);
    },
    countProblems: () => 0,
  };
}
