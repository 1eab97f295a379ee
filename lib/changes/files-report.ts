// What was understood of some files, for whoever brought them to confirm.
import type { PreparedDocument } from "../benchmarks/tasks/prepare-benchmark";
import type { DocumentInfo } from "../benchmarks/versions";
import type { BenchmarkCheck } from "../formats/benchmark/check";
import { kindIn } from "../formats/names/tags";
import { groupByCause } from "../gold/lint";
import { groupBy } from "../group-by";
import { findingsFormat } from "../store/formats";
import type { Brought, Understood } from "./tasks/read-files";
import { totalPages } from "./total-pages";

const MAX_NAMED = 5;
const MAX_FIELDS_SHOWN = 200;

const some = (names: string[]) => ({ count: names.length, names: names.slice(0, MAX_NAMED) });

interface Read {
  documents: PreparedDocument[];
  check: BenchmarkCheck;
  understood?: Understood;
  brought?: Brought;
}

/** An import brings its schemas, so none is looked for. */
const OF_AN_IMPORT: Understood = {
  fields: [],
  schemaFile: null,
  proposedSchema: null,
  hint: undefined,
  notes: undefined,
  lists: undefined,
  knownKinds: [],
  emptyCells: [],
  example: null,
};

/** The kinds of the documents, and those that only fields came for. */
function kindsOf({ documents, brought }: Read) {
  const byKind = groupBy(documents, ({ tags }) => kindIn(tags));
  return [...new Set([...byKind.keys(), ...(brought?.byKind.keys() ?? [])])].map((kind) => {
    const own = byKind.get(kind) ?? [];
    const fields = brought?.byKind.get(kind);
    return {
      kind,
      documents: own.length,
      fields: own[0]?.schemaKeys ?? fields!.schemaKeys,
      file: fields?.file,
    };
  });
}

/** The names of documents that would have the very same file, where one of them is new. */
function copiesAmong(documents: PreparedDocument[], present: DocumentInfo[]): string[][] {
  const sent = new Set(documents.map(({ name }) => name));
  const all = [...present.filter(({ name }) => !sent.has(name)), ...documents];
  const byFile = groupBy(
    all.filter(({ fileKey }) => fileKey),
    ({ fileKey }) => fileKey!,
  );
  return [...byFile.values()]
    .map((alike) => alike.map(({ name }) => name))
    .filter((names) => names.length > 1 && names.some((name) => sent.has(name)))
    .slice(0, MAX_NAMED)
    .map((names) => names.slice(0, MAX_NAMED));
}

export function reportFiles(read: Read, present: DocumentInfo[]) {
  const { documents, check, understood = OF_AN_IMPORT } = read;
  const before = new Map(present.map((each) => [each.name, each]));
  const hadGold = (name: string) => !!before.get(name)?.hasGold;
  const named = (holds: (document: PreparedDocument) => boolean) =>
    some(documents.filter(holds).map(({ name }) => name));
  const findings = documents.flatMap((document) => findingsFormat.unpack(document.findings));
  return {
    ...understood,
    documents: documents.length,
    pages: totalPages(documents),
    schemas: new Set(documents.map(({ schemaKey }) => schemaKey)).size,
    kinds: kindsOf(read),
    fields: understood.fields.slice(0, MAX_FIELDS_SHOWN),
    fieldCount: understood.fields.length,
    emptyCells: understood.emptyCells.slice(0, MAX_NAMED),
    added: named(({ name }) => !before.has(name)),
    withoutTruth: named(({ name, hasGold }) => !hasGold && !hadGold(name)),
    copies: copiesAmong(documents, present),
    withoutFile: named(({ fileKey }) => !fileKey),
    replacedTruth: named(
      ({ name, hasGold, contentKey }) =>
        hasGold && hadGold(name) && contentKey !== before.get(name)!.contentKey,
    ),
    passedOver: check.passedOverFiles,
    check,
    findings: groupByCause(findings).map(({ cause, documents, findings: [first] }) => ({
      cause,
      documents,
      example: `${first!.document}${first!.path && `, ${first!.path}`}: ${first!.message}`,
    })),
  };
}

export type FilesReport = ReturnType<typeof reportFiles>;
