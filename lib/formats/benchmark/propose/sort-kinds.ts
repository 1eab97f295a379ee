// Gives each document its kind and each kind its fields, where the files bring no schema.json.
import { sameJson, type Json } from "../../../json/value";
import { propertiesOf, rootBranches } from "../../../scoring";
import type { SourceFile } from "../../disk/files";
import { lastStep } from "../../disk/paths";
import { withTruthFound } from "../plain/find-truth";
import { matchParts } from "../plain/match";
import { isGold, sortFiles, toPart } from "../plain/parts";
import type { TruthPicks } from "../types";
import { findLists, type FoundList } from "./find-lists";
import { findStraySchema, proposeSchema, type FoundSchema } from "./find-schema";
import { hintOf, kindName, kindNamedIn, type Hint } from "./hints";

/** What the files' owner says, in place of what the files suggest. */
export interface KindChoice {
  /** Whether each folder or sheet is a kind of its own. */
  sorts?: boolean;
  /** That of all the new documents. */
  kind?: string;
}

/** The benchmark that the files are added to. */
export interface Known {
  /** Each kind's schema. None if it has no fields yet, or if its documents have different ones. */
  kinds: Map<string, Json | undefined>;
  documents: Set<string>;
}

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

function shareMostFields(a: Json, b: Json): boolean {
  const first = propertiesOf(rootBranches(a));
  const second = propertiesOf(rootBranches(b));
  const shared = [...first.keys()].filter((key) => second.has(key)).length;
  return 2 * shared > Math.max(first.size, second.size);
}

/** A list or a schema means each of its fields, but examples of one kind of document vary. */
function differ(a: FoundSchema, b: FoundSchema): boolean {
  const isMeant = !a.isProposed || "notes" in a;
  return isMeant ? !sameJson(a.schema, b.schema) : !shareMostFields(a.schema, b.schema);
}

/** A list that is sent again, under whatever name, is for the kind that has its fields. */
function withKnownName(list: FoundList, { kinds }: Known): FoundList {
  const [alike] =
    [...kinds].find(([, schema]) => schema && shareMostFields(schema, list.schema)) ?? [];
  return { ...list, name: kindNamedIn(list.name, [...kinds.keys()]) ?? alike ?? list.name };
}

/** Each group with the kind that it would be, and the fields that it would bring. */
function asKinds(hint: Hint | undefined, lists: FoundList[], kinds: string[], known: Known) {
  const names = (hint?.groups ?? []).map(({ name }) => kindNamedIn(name, kinds));
  const groups = (hint?.groups ?? []).map((group, at) => {
    const named = names[at];
    const list =
      lists.find(({ file }) => group.holds(file)) ?? lists.find(({ name }) => name === named);
    // A folder keeps its name, unless it joins a kind that there is, or another folder.
    const joins =
      named && (known.kinds.has(named) || names.indexOf(named) !== names.lastIndexOf(named));
    return {
      ...group,
      kind: joins ? named : kindName(group.name),
      named,
      found: list ?? group.found,
    };
  });
  const brought = groups.flatMap(({ found }) => found ?? []);
  const areDistinct =
    groups.some(({ named }) => named) || brought.some((each) => differ(brought[0]!, each));
  return { groups, areDistinct };
}

export function sortKinds(all: SourceFile[], picks: TruthPicks, known: Known, choice: KindChoice) {
  const hasFields = [...known.kinds.values()].some(Boolean);
  const lists = findLists(all, !hasFields && !picks.truthFiles).map((list) =>
    withKnownName(list, known),
  );
  const files = all.filter((file) => !lists.some((list) => list.file === file));
  const { documents, truth } = survey(files, picks);
  const fresh = documents.filter(
    ({ key }) => !known.documents.has(key) && !known.documents.has(lastStep(key)),
  );

  // The first and only list is for all the documents. Any other is for the kind of its name.
  const isOfKind = (list: FoundList) => lists.length > 1 || hasFields || known.kinds.has(list.name);
  const ofKinds = lists.filter(isOfKind);
  const kinds = [...new Set([...known.kinds.keys(), ...ofKinds.map(({ name }) => name)])];
  const keys = fresh.map(({ key }) => key);
  const hint = choice.kind === undefined ? hintOf(keys, { files, truth, picks, kinds }) : undefined;
  const { groups, areDistinct } = asKinds(hint, lists, kinds, known);
  const taken = (choice.sorts ?? areDistinct) ? groups : [];
  const kindOf = new Map(
    taken.flatMap(({ keys, kind }) => keys.map((key) => [key, kind] as const)),
  );
  const [onlyKind = ""] = known.kinds.size === 1 ? known.kinds.keys() : [];
  const listedKind = ofKinds.length === 1 && !taken.length ? ofKinds[0]!.name : undefined;
  const rest = choice.kind ?? listedKind ?? onlyKind;

  const found = new Map(
    taken.flatMap(({ kind, found }) => (found ? [[kind, found] as const] : [])),
  );
  if (choice.kind !== undefined && lists.length === 1) found.set(choice.kind, lists[0]!);
  const unplaced = lists.filter((list) => ![...found.values()].includes(list));
  for (const list of unplaced.filter(isOfKind)) found.set(list.name, list);
  // Fields that are only proposed never take the place of a kind's own.
  const needless = [...found].filter(
    ([kind, { isProposed }]) => isProposed && known.kinds.get(kind),
  );
  for (const [kind] of needless) found.delete(kind);

  const mayLackFields = !known.kinds.get(rest) || [...known.kinds.values()].includes(undefined);
  const mayPropose = mayLackFields && (truth.length > 0 || !found.size);
  const common =
    findStraySchema(files.filter((file) => !taken.some((group) => group.holds(file)))) ??
    unplaced.find((list) => !isOfKind(list)) ??
    (mayPropose ? proposeSchema(files, picks) : undefined);

  const unusedNotes = needless
    .filter(([, each]) => "notes" in each)
    .map(
      ([, { file }]) =>
        `The fields stay as they are. To take those of ${lastStep(file.name)}, choose it under Fields.`,
    );
  return {
    /** Those that are no list of fields. */
    files,
    lists: [...new Set(lists.map(({ file }) => file.name))],
    /** The new documents. */
    documents: fresh.map(({ key, file }) => ({ key, file: file!, kind: kindOf.get(key) ?? rest })),
    hasContent: documents.length + truth.length > 0,
    /** The kind of a document of which nothing says otherwise. */
    rest,
    /** The fields that the files bring for one kind, and those for any kind that has none. */
    found,
    common,
    hint: hint && { by: hint.by, names: groups.map(({ kind }) => kind), isTaken: taken.length > 0 },
    notes: [...new Set([...lists.flatMap(({ notes }) => notes), ...unusedNotes])],
  };
}

export type SortedKinds = ReturnType<typeof sortKinds>;
