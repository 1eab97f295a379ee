// A document that is removed for good leaves its name and its scores in earlier versions, and
// nothing else.
import type { Transaction } from "../store/client";
import { changesFormat, documentFormat, findingsFormat, problemsFormat } from "../store/formats";
import { ownPrefix, textKey } from "../store/keys";
import { compress } from "../store/packing";
import { predictionKeysOf } from "../store/readings";
import type { Plan } from "./types";

/** What a run that is still being scored against an earlier version finds in its place. */
const NOTHING = { id: "", tags: [], schema: {}, gold: {}, rules: [] };

const filesOf = (row: { fileKey: string | null; instructionsKey: string | null }) =>
  [row.fileKey, row.instructionsKey].filter((key) => key !== null);

async function eraseChanges(tx: Transaction, benchmarkId: string, names: string[]) {
  const erased = new Set(names);
  const rows = await tx.document.findMany({
    where: { benchmarkId, name: { in: names } },
    select: { since: true },
  });
  const versions = await tx.version.findMany({
    where: { benchmarkId, number: { in: [...new Set(rows.map(({ since }) => since))] } },
    select: { id: true, changes: true },
  });
  for (const { id, changes } of versions) {
    const all = changesFormat.unpack(changes);
    const kept = all.filter(
      ({ document, kind }) => !erased.has(document) || kind.startsWith("document"),
    );
    if (kept.length < all.length)
      await tx.version.updateMany({ where: { id }, data: { changes: changesFormat.pack(kept) } });
  }
}

/** An upload's files hold the answers too, so they go. The other answers are carried on as read. */
async function eraseAnswers(tx: Transaction, uploadId: string, { erased, version }: Plan) {
  const isAbout = (message: string) =>
    erased.some((name) => message.startsWith(`${name}: `) || message.startsWith(`${name} scores`));
  const readings = await tx.reading.findMany({
    where: { uploadId },
    orderBy: { createdAt: "asc" },
  });
  const present = readings.findLast(({ context }) => context === version!.readings!.from);
  const used: string[] = [];
  for (const reading of readings) {
    const keys = predictionKeysOf(reading);
    for (const name of erased) keys.delete(name);
    used.push(...keys.values());
    const problems = problemsFormat
      .unpack(reading.problems)
      .filter((each) => !isAbout(each.message));
    await tx.reading.updateMany({
      where: { id: reading.id },
      data: { predictions: [...keys], problems: problemsFormat.pack(problems) },
    });
    if (reading === (present ?? readings.at(-1)))
      await tx.upload.updateMany({
        where: { id: uploadId },
        data: { files: [], carried: [...keys] },
      });
  }
  await tx.chunk.deleteMany({ where: { uploadId, key: { notIn: [...new Set(used)] } } });
}

export async function eraseDocuments(tx: Transaction, plan: Plan) {
  const { erased: names } = plan;
  const benchmarkId = plan.benchmark.id;
  const where = { benchmarkId, name: { in: names } };
  const rows = await tx.document.findMany({
    where,
    select: { contentKey: true, fileKey: true, instructionsKey: true },
  });
  const lists = await tx.questionList.findMany({ where: { benchmarkId, document: { in: names } } });
  await eraseChanges(tx, benchmarkId, names);
  const uploads = await tx.upload.findMany({
    where: { benchmarkId, complete: true },
    select: { id: true },
  });
  for (const { id } of uploads) await eraseAnswers(tx, id, plan);

  const contentKey = `${ownPrefix(benchmarkId)}erased`;
  const bytes = compress(documentFormat.bytes(NOTHING));
  await tx.chunk.createMany({
    data: { key: contentKey, index: 0, bytes, benchmarkId },
    skipDuplicates: true,
  });
  const findings = findingsFormat.pack([]);
  await tx.document.updateMany({
    where,
    data: {
      erased: true,
      title: null,
      contentKey,
      fileKey: null,
      fileSize: null,
      instructionsKey: null,
      findings,
    },
  });
  await tx.paidAnswer.deleteMany({ where: { run: { benchmarkId }, document: { in: names } } });
  await tx.flag.deleteMany({ where: { benchmarkId, document: { in: names } } });
  await tx.version.updateMany({ where: { benchmarkId }, data: { erasures: { increment: 1 } } });

  // Two documents with the same bytes share one stored file, and so do their instructions.
  const files = [...new Set(rows.flatMap(filesOf))];
  const shared = await tx.document.findMany({
    where: { benchmarkId, OR: [{ fileKey: { in: files } }, { instructionsKey: { in: files } }] },
    select: { fileKey: true, instructionsKey: true },
  });
  const used = new Set(shared.flatMap(filesOf));
  const gone = files.filter((key) => !used.has(key));
  const keys = [
    ...rows.map((row) => row.contentKey).filter((key) => key !== contentKey),
    ...lists.map(({ key }) => key),
    ...gone,
    ...gone.map(textKey),
  ];
  await tx.chunk.deleteMany({ where: { benchmarkId, key: { in: keys } } });
}
