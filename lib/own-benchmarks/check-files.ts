import { checkRoom } from "../benchmarks/storage";
import { documentsOf, newestVersion } from "../benchmarks/versions";
import { withScratch, type SourceFile } from "../formats/files";
import { groupByCause, type Finding } from "../gold/lint";
import { unpackJson } from "../store/packing";
import type { Admitted } from "./admit";
import { readFiles } from "./read-files";

const MAX_NAMED = 5;
const MAX_FIELDS_SHOWN = 200;

const some = (names: string[]) => ({ count: names.length, names: names.slice(0, MAX_NAMED) });

/** What would be made of some files, for their owner to confirm. Nothing is stored. */
export function checkFiles({ benchmark, ownerId }: Admitted, files: SourceFile[]) {
  return withScratch(async (scratch) => {
    const version = benchmark ? await newestVersion(benchmark.id) : null;
    const { documents, understood, bytes } = await readFiles(files, {
      version,
      scratch,
      lane: "reading",
      account: ownerId,
    });
    await checkRoom(ownerId, bytes);
    const before = new Map(
      (version ? await documentsOf(version) : []).map((each) => [each.name, each]),
    );
    const hadGold = (name: string) => typeof before.get(name)?.position === "number";
    const named = (holds: (document: (typeof documents)[number]) => boolean) =>
      some(documents.filter(holds).map(({ name }) => name));
    const findings = documents
      .flatMap((document) => unpackJson<Finding[]>(document.findings))
      .filter(({ cause }) => cause !== "missing PDF");
    return {
      ...understood,
      documents: documents.length,
      pages: documents.reduce((sum, { pages }) => sum + (pages ?? 0), 0),
      schemas: new Set(documents.map(({ schemaKey }) => schemaKey)).size,
      fields: understood.fields.slice(0, MAX_FIELDS_SHOWN),
      fieldCount: understood.fields.length,
      added: named(({ name }) => !before.has(name)),
      withoutTruth: named(({ name, hasGold }) => !hasGold && !hadGold(name)),
      withoutFile: named(({ fileKey }) => !fileKey),
      replacedTruth: named(({ name, hasGold }) => hasGold && hadGold(name)),
      passedOver: some(understood.passedOver),
      findings: groupByCause(findings).map(({ documents, findings: [first] }) => ({
        documents,
        example: `${first!.document}${first!.path && `, ${first!.path}`}: ${first!.message}`,
      })),
    };
  });
}

export type FilesCheck = Awaited<ReturnType<typeof checkFiles>>;
