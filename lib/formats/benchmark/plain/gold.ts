import { UserError } from "../../../errors";
import { isObject, stringifyJson } from "../../../json/value";
import { lastStep, loose, parentOf } from "../../disk/paths";
import { entryReader } from "../../entries/formats";
import { isTruthName } from "../../entries/key-names";
import { otherNameKeys } from "../../entries/records";
import { originOf, type Entry, type FormatContext } from "../../entries/types";
import { readBytes, type SourceFile } from "../../disk/files";
import { groupBy } from "../../../group-by";
import { requireJson, requireUniqueKeys } from "../../parsing/json-text";
import { checkShape } from "../../disk/limits";
import { holdsAnswer } from "../../predictions/answer/find";
import { Shape } from "../../predictions/answer/shape";
import { isAnySheet } from "../../sheets/table";
import type { Contents, TruthPicks } from "../types";
import { keyMaker, withoutAffixes } from "./gold-keys";
import { isGold, isProjectFile, type Part } from "./parts";
import { truthContext } from "./truth-context";
import type { Gold } from "./types";

/** More files of ground truth than a data set has splits are each one document's. */
const MAX_SPLITS = 8;

function goldFile({ key, file }: Part): Gold {
  const { name } = file;
  return {
    key,
    file,
    where: name,
    source: () => readBytes(file),
    entry: (source) => ({ name, file: name, value: requireUniqueKeys(source, name) }),
  };
}

/** A value that can be read from its file again is not held. */
function goldInTable(key: string, file: SourceFile, whole: Entry): Gold {
  const where = originOf(whole);
  if (whole.broken) throw new UserError("bad_input", `${where}: ${whole.broken.detail}.`);
  const { value, reread, ...entry } = whole;
  const { rows } = entry;
  if (rows)
    return { key, file, where, source: () => Buffer.from(rows.source()), entry: () => entry };
  checkShape(value ?? null, where);
  const bytes = reread ? undefined : Buffer.from(stringifyJson(value));
  return {
    key,
    file,
    where,
    source: () => bytes ?? reread!(),
    entry: (source) => ({ ...entry, value: requireJson(source, where) }),
  };
}

const holdsTruth = (entry: Entry, context: FormatContext) =>
  context.schemas().some((schema) => holdsAnswer(entry, Shape.of(schema), "truth"));

/** The entries of a file that is named like one document's ground truth, if it holds many. */
function entriesIfTable(part: Part, context: FormatContext, isAlone: boolean): Entry[] | undefined {
  const { value } = goldFile(part).entry(readBytes(part.file));
  const shapes = context.schemas().map(Shape.of);
  const isWrapped = isObject(value) && Object.keys(value).some(isTruthName);
  const isOwn = (shape: Shape) =>
    Array.isArray(value) && shape.forbidsList ? shape.fitsRows(value) : shape.fit(value) > 0;
  if (isWrapped || shapes.some(isOwn)) return undefined;
  const entries = [...(entryReader({ ...context, report() {} })(part.file) ?? [])];
  const isKnown = ({ name }: Entry) => context.matches(name).length > 0;
  const areNamed =
    entries.every(isKnown) || (isAlone && (entries.length > 1 || !!entries[0]?.item));
  const isTable =
    entries.length > 0 && areNamed && entries.every((each) => holdsTruth(each, context));
  return isTable ? entries : undefined;
}

/** `d1.meta.json` beside `d1.json`, with none of the schema's fields. */
function withoutSideFiles(golds: Gold[], documents: Set<string>, context: FormatContext): Gold[] {
  const keys = new Set(golds.map(({ key }) => key));
  return golds.filter((gold) => {
    const owner = gold.key.replace(/[._-][^._/-]+$/, "");
    const isBeside =
      owner !== gold.key && keys.has(owner) && !documents.has(loose(lastStep(gold.key)));
    return (
      !isBeside || gold.where !== gold.file.name || holdsTruth(gold.entry(gold.source()), context)
    );
  });
}

/** Every document's ground truth, from files of its own or from tables. */
export function findGold(
  parts: Part[],
  picks: TruthPicks,
): { golds: Gold[] } & Pick<Contents, "dropped" | "idKeys"> {
  const documents = parts.filter(
    ({ role, file }) => role === "document" && !isProjectFile(file.name),
  );
  const stems = new Set(documents.map(({ key }) => loose(lastStep(key))));
  const context = truthContext(parts, documents, picks);
  const keyFor = keyMaker(parts);
  const goldParts = parts.filter(isGold);
  const isAlone = goldParts.length === 1;
  let idKeys: string[] | undefined;

  function entriesOf(part: Part): Iterable<Entry> | undefined {
    const { role, key, file } = part;
    if (isAnySheet(file.name) && !context.schemas().length)
      throw new UserError("bad_input", `${file.name} has no schema. Add a schema.json beside it.`);
    if (role === "gold table" || isAnySheet(file.name) || !key) return entryReader(context)(file);
    const hasNoDocument = stems.size
      ? !stems.has(loose(lastStep(key)))
      : role === "folder gold" && isAlone;
    const mayBeTable = goldParts.length <= MAX_SPLITS && hasNoDocument;
    return mayBeTable ? entriesIfTable(part, context, isAlone) : undefined;
  }

  function goldsOf(part: Part): Gold[] {
    const { role, key, file } = part;
    const entries = entriesOf(part);
    if (!entries) return [goldFile(part)];
    const folder = role === "gold" ? parentOf(key) : key;
    const golds: Gold[] = [];
    for (const entry of entries) {
      const isOwn = entry.name === file.name;
      if (isOwn && role !== "gold")
        throw new UserError(
          "bad_input",
          `${file.name} names no document. Make it records such as {"id": "0017", "output": {…}}, pick the key that names them (--truth-id), or give each document a file such as gold/0017.json.`,
        );
      idKeys ??= otherNameKeys(entry.value, context);
      golds.push(goldInTable(isOwn ? key : keyFor(folder, entry.name), file, entry));
    }
    if (golds.length || documents.length) return golds;
    throw new UserError("bad_input", `${file.name} lists no document, and none lies beside it.`);
  }

  const all = withoutSideFiles(goldParts.flatMap(goldsOf), stems, context);
  // Where each document has a folder, its file may be called anything.
  const hasFolders = goldParts.filter(({ role }) => role === "folder gold").length >= all.length;
  const { golds, dropped } = withoutAffixes(all, hasFolders ? [] : documents);
  for (const [key, [first, second]] of groupBy(golds, (gold) => gold.key))
    if (second)
      throw new UserError(
        "bad_input",
        `"${lastStep(key)}" has ground truth in both ${first!.where} and ${second.where}. Keep one.`,
      );
  return { golds, dropped, idKeys };
}
