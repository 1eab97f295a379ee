// What the files themselves say about kinds of document: by folders, by sheets, or by names.
import { groupBy } from "../../../group-by";
import { commonFolder, lastStep, loose } from "../../disk/paths";
import { kindWords } from "../../fields/list-words";
import { withoutExtension } from "../../disk/file-kinds";
import type { SourceFile } from "../../disk/files";
import { isSheet } from "../../sheets/table";
import { MAX_KIND_LENGTH } from "../../names/tags";
import { withoutRoleFolders } from "../plain/parts";
import type { TruthPicks } from "../types";
import { findStraySchema, proposeSchema, type FoundSchema } from "./find-schema";
import { documentsNamedIn, schemaOfTable, tablesOf } from "./from-sheet";

/** More groups than this are more likely to be suppliers or days. */
const MAX_KINDS = 20;

export interface HintedGroup {
  name: string;
  /** The keys of its documents. */
  keys: string[];
  /** Whether a file lies with them, and with no others. */
  holds(file: SourceFile): boolean;
  /** The fields that its own files give. */
  found?: FoundSchema;
}

export interface Hint {
  by: "folders" | "sheets" | "names";
  groups: HintedGroup[];
}

/** "supplier_invoices" gives "Supplier invoices". */
export function kindName(name: string): string {
  const words = name.replace(/[_\s]+/g, " ").trim();
  const bare =
    words.replace(/^fields?\b[\s-]*(for |of )?|[\s-]*\b(fields?( list)?|schema)$/gi, "") || words;
  return (bare.charAt(0).toUpperCase() + bare.slice(1)).slice(0, MAX_KIND_LENGTH);
}

/** The one kind that a folder's or a file's name speaks of, such as "Invoice" for `invoices_2024`. */
export function kindNamedIn(name: string, kinds: string[]): string | undefined {
  const words = new Set(kindWords(name.replace(/(\p{L})(\d)/gu, "$1 $2")));
  const shared = (kind: string) => kindWords(kind).filter((word) => words.has(word)).length;
  const isWhole = (kind: string) =>
    shared(kind) > 0 && shared(kind) >= Math.min(kindWords(kind).length, words.size);
  const [best, next] = kinds.filter(isWhole).sort((a, b) => shared(b) - shared(a));
  return next !== undefined && shared(next) === shared(best!) ? undefined : best;
}

function byFolders(keys: string[], files: SourceFile[], picks: TruthPicks): HintedGroup[] {
  const common = commonFolder(keys);
  const folderIn = (key: string) => /^[^/]+(?=\/)/.exec(key.slice(common.length))?.[0] ?? "";
  const groups = [...groupBy(keys, folderIn)].filter(([name]) => name);
  if (groups.length > MAX_KINDS) return [];
  return groups.map(([name, inside]) => {
    const holds = (file: SourceFile) =>
      withoutRoleFolders(file.name.normalize("NFC").split("/"))
        .join("/")
        .startsWith(`${common}${name}/`);
    const own = files.filter(holds);
    const isPicked = own.some((file) => file.name.includes(picks.truthFiles ?? ""));
    const found = findStraySchema(own) ?? proposeSchema(own, isPicked ? picks : {});
    return { name, keys: inside, holds, found };
  });
}

/** Sheets of answers, or their tabs, that are each about other documents. */
function bySheets(keys: string[], truth: SourceFile[]): HintedGroup[] {
  const byStem = new Map(keys.map((key) => [loose(lastStep(key)), key]));
  const sheets = truth.filter(({ name }) => isSheet(name));
  if (sheets.length > MAX_KINDS) return [];
  const groups = sheets.flatMap((file) => {
    const tables = tablesOf(file);
    return tables.flatMap((table) => {
      const schema = schemaOfTable(table);
      const stems = documentsNamedIn(table).map((name) => loose(lastStep(name)));
      const named = stems.flatMap(
        (stem) => byStem.get(stem) ?? byStem.get(withoutExtension(stem)) ?? [],
      );
      const name = tables.length > 1 ? table.tab! : withoutExtension(lastStep(file.name));
      if (!schema || !named.length) return [];
      const found = { schema, file, isProposed: true };
      return { name, keys: [...new Set(named)], holds: () => false, found };
    });
  });
  const all = groups.flatMap((group) => group.keys);
  return new Set(all).size === all.length ? groups : [];
}

function byNames(keys: string[], kinds: string[]): HintedGroup[] {
  return [...groupBy(keys, (key) => kindNamedIn(key, kinds) ?? "")]
    .filter(([name]) => name)
    .map(([name, named]) => ({ name, keys: named, holds: () => false }));
}

interface Evidence {
  files: SourceFile[];
  truth: SourceFile[];
  picks: TruthPicks;
  /** The kinds that have fields, in the benchmark or among the files. */
  kinds: string[];
}

export function hintOf(keys: string[], { files, truth, picks, kinds }: Evidence): Hint | undefined {
  const folders = byFolders(keys, files, picks);
  const isOfKind = ({ name }: HintedGroup) => kindNamedIn(name, kinds) !== undefined;
  if (folders.some(isOfKind)) return { by: "folders", groups: folders };
  const named = byNames(keys, kinds);
  if (named.length) return { by: "names", groups: named };
  const sheets = bySheets(keys, truth);
  const hasOwnFields = folders.length > 1 && folders.every(({ found }) => found);
  if (sheets.length > 1 && !hasOwnFields) return { by: "sheets", groups: sheets };
  return folders.length > 1 ? { by: "folders", groups: folders } : undefined;
}
