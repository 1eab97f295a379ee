// Gives each document its kind and each kind its fields, where the files bring no schema.json.
import { listed } from "../../../display";
import { sameJson, type Json } from "../../../json/value";
import { propertiesOf, rootBranches } from "../../../scoring";
import { fieldListsIn, type FieldList } from "../../fields/list-sheet";
import { isListName } from "../../fields/list-words";
import { schemaOfRows } from "../../fields/write-table";
import { lastStep } from "../../file-kinds";
import type { SourceFile } from "../../files";
import { isAnySheet, isSheet } from "../../sheets/table";
import { withTruthFound } from "../plain/find-truth";
import { matchParts } from "../plain/match";
import { isGold, isInDocumentFolder, sortFiles, toPart } from "../plain/parts";
import type { TruthPicks } from "../types";
import { findStraySchema, proposeSchema, type FoundSchema } from "./find-schema";
import { hintOf, kindName, kindNamedIn, type Hint, type HintedGroup } from "./hints";

/** Among more sheets than this, only one whose name says so is looked at as a list of fields. */
const FEW_SHEETS = 8;

/** What the files' owner says, in place of what the files suggest. */
export interface KindChoice {
  /** Whether each folder or sheet is a kind of its own. */
  sorts?: boolean;
  /** That of all the new documents. */
  kind?: string;
}

/** The benchmark that the files are added to. */
export interface KnownKinds {
  /** Each kind's schema. None if it has no fields yet, or if its documents have different ones. */
  kinds: Map<string, Json | undefined>;
  has(document: string): boolean;
}

interface Listed extends FoundSchema, Pick<FieldList, "name" | "notes"> {}

/** The files' documents and ground truth, as far as they can be told without a schema. */
function survey(files: SourceFile[], picks: TruthPicks) {
  const { parts } = withTruthFound(files, sortFiles(files), picks.truthFiles);
  const anySchema = toPart({ name: "schema.json", path: "", size: 0 }, "folder schema");
  const documents = parts.filter(({ role }) => role === "document");
  return {
    documents: matchParts([...documents, anySchema], []).filter(({ file }) => file),
    truth: parts.filter(isGold).map(({ file }) => file),
  };
}

function listsAmong(files: SourceFile[], isMeant: boolean): Listed[] {
  const sheets = files.filter(({ name }) => isSheet(name) && !lastStep(name).startsWith("~$"));
  const isLikely = ({ name }: SourceFile) =>
    isListName(lastStep(name)) || (sheets.length <= FEW_SHEETS && !isInDocumentFolder(name));
  return sheets.filter(isLikely).flatMap((file) =>
    fieldListsIn(file, { isMeant }).map(({ name, rows, notes }) => {
      return { name: kindName(name), notes, schema: schemaOfRows(rows), file, isProposed: true };
    }),
  );
}

/** A sheet that is only likely to list fields is taken where nothing else could give them. */
function findLists(files: SourceFile[], picks: TruthPicks, known: KnownKinds): Listed[] {
  const certain = listsAmong(files, false);
  const hasFields = [...known.kinds.values()].some(Boolean);
  const areAllSheets = files.length > 1 && files.every(({ name }) => isAnySheet(name));
  if (certain.length || hasFields || areAllSheets || picks.truthFiles) return certain;
  return findStraySchema(files) || proposeSchema(files) ? [] : listsAmong(files, true);
}

/** Examples of one kind of document differ too, but share most of their fields. */
function differ(a: FoundSchema, b: FoundSchema): boolean {
  if (!a.isProposed || "notes" in a) return !sameJson(a.schema, b.schema);
  const [first, second] = [a, b].map(({ schema }) => [
    ...propertiesOf(rootBranches(schema)).keys(),
  ]);
  const shared = first!.filter((key) => second!.includes(key)).length;
  return 2 * shared <= Math.max(first!.length, second!.length);
}

/** Each group with the kind that it would be, and the fields that it would bring. */
function asKinds({ groups }: Hint, lists: Listed[], kinds: string[]) {
  return groups.map((group: HintedGroup) => {
    const named = kindNamedIn(group.name, kinds);
    const list =
      lists.find(({ file }) => group.holds(file)) ?? lists.find(({ name }) => name === named);
    const kind = named ?? kindName(group.name);
    return { kind, isKnown: named !== undefined, keys: group.keys, found: list ?? group.found };
  });
}

export function sortKinds(
  all: SourceFile[],
  picks: TruthPicks,
  known: KnownKinds,
  choice: KindChoice,
) {
  const lists = findLists(all, picks, known);
  const files = all.filter((file) => !lists.some((list) => list.file === file));
  const { documents, truth } = survey(files, picks);
  const fresh = documents.filter(({ key }) => !known.has(key) && !known.has(lastStep(key)));
  const hasFields = [...known.kinds.values()].some(Boolean);
  // One list is for all the documents, unless they have fields already.
  const ofKinds = lists.length > 1 || hasFields ? lists : [];
  const knownNames = [...known.kinds.keys()].filter(Boolean);
  for (const list of lists) list.name = kindNamedIn(list.name, knownNames) ?? list.name;
  const names = [...new Set([...knownNames, ...ofKinds.map(({ name }) => name)])];

  const keys = fresh.map(({ key }) => key);
  const hint =
    choice.kind === undefined ? hintOf(keys, { files, truth, picks, kinds: names }) : undefined;
  const groups = hint ? asKinds(hint, lists, names) : [];
  const brought = groups.flatMap(({ found }) => found ?? []);
  const areDistinct =
    groups.some(({ isKnown }) => isKnown) || brought.some((each) => differ(brought[0]!, each));
  const sorts = groups.length > 0 && (choice.sorts ?? areDistinct);

  const [onlyKind] = known.kinds.size === 1 ? known.kinds.keys() : [];
  const [onlyList] = lists.length === 1 ? lists : [];
  const bringsKind = ofKinds.length === 1 && fresh.length > 0 && !sorts;
  const rest = choice.kind ?? (bringsKind ? onlyList!.name : (onlyKind ?? ""));
  const kindOf = new Map(keys.map((key) => [key, rest]));
  const found = new Map<string, FoundSchema>();
  for (const group of sorts ? groups : []) {
    for (const key of group.keys) kindOf.set(key, group.kind);
    if (group.found) found.set(group.kind, group.found);
  }
  const isTaken = (list: Listed) => [...found.values()].includes(list);
  if (choice.kind !== undefined && onlyList) found.set(choice.kind, onlyList);
  const unplaced = lists.filter((list) => !isTaken(list));
  // A list that is named after one of the benchmark's kinds is for that kind alone.
  const isNamed = (list: Listed) => ofKinds.includes(list) || knownNames.includes(list.name);
  for (const list of unplaced.filter(isNamed)) found.set(list.name, list);

  const isLoose = ({ name }: SourceFile) =>
    !sorts || !hint!.groups.some((group) => group.holds({ name } as SourceFile));
  const stray = findStraySchema(files.filter(isLoose));
  const lacksFields =
    !hasFields ||
    (choice.kind !== undefined && !known.kinds.get(rest)) ||
    [...known.kinds.values()].includes(undefined);
  const proposed = () =>
    lacksFields && (truth.length || !found.size) ? proposeSchema(files, picks) : undefined;
  const common = stray ?? unplaced.find((list) => !isNamed(list)) ?? proposed();

  const ignored = [...found].filter(([kind, each]) => known.kinds.get(kind) && "notes" in each);
  for (const kind of known.kinds.keys())
    if (known.kinds.get(kind) && found.get(kind)?.isProposed) found.delete(kind);
  const hasList = listed(ignored.map(([kind]) => `“${kind}”`));
  return {
    /** Those that are no list of fields. */
    files,
    lists: [...new Set(lists.map(({ file }) => file.name))],
    /** The new documents. */
    documents: fresh.map(({ key, file }) => ({ key, file: file!, kind: kindOf.get(key)! })),
    hasContent: documents.length + truth.length > 0,
    /** The kind of a document that only its ground truth names. */
    rest,
    /** The fields that the files bring for one kind, and those for any kind that has none. */
    found,
    common,
    hint: hint && { by: hint.by, names: groups.map(({ kind }) => kind), isTaken: sorts },
    notes: [
      ...new Set(lists.flatMap(({ notes }) => notes)),
      ...(hasList
        ? [`${hasList} has fields already. To change them, choose this sheet under Fields.`]
        : []),
    ],
  };
}

export type SortedKinds = ReturnType<typeof sortKinds>;
