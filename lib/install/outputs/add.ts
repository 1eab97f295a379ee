// Someone's published outputs become a run that no account owns, credited to its source.
import { findBenchmark } from "../../accounts/access";
import { hashSecret } from "../../accounts/secrets";
import { OPERATOR } from "../../accounts/viewer";
import { queueAgain, RESCORE_PRIORITY } from "../../benchmarks/queue-scoring";
import { ensureSystem } from "../../benchmarks/systems";
import {
  documentsOf,
  newestVersion,
  touchBoard,
  type VersionInfo,
} from "../../benchmarks/versions";
import { listed } from "../../display";
import { isUserError, UserError } from "../../errors";
import type { SourceFile } from "../../formats/disk/files";
import { systemKeyOf } from "../../formats/names/system-names";
import { toStorable } from "../../formats/parsing/text";
import { SCORER_VERSION } from "../../scoring";
import { db, newId, type Transaction } from "../../store/client";
import type { Benchmark, Submission } from "../../store/generated/client";
import { scoreOnOpenVersions } from "../../submissions/create";
import { discardUpload, receiveUpload } from "../../submissions/receive";
import { identityOf } from "./identity";

export interface Outputs {
  slug: string;
  folder: string;
  /** What its publisher calls it, if not by its folder. */
  title?: string;
  credit: string;
  /** Changes whenever its files do. With it, files that were read before are not fetched again. */
  stamp?: string;
  fetch(): Promise<SourceFile[]>;
}

type Repeat = Partial<Pick<Submission, "repeatGroup" | "label">>;

const REPEATS = "published";

/**
 * The reported system whose outputs the folder holds, or that it is named after, or else one of its
 * own. A row that has several folders has them as repeats.
 */
async function systemOf(
  tx: Transaction,
  { id: benchmarkId, slug }: Benchmark,
  { folder, title }: Outputs,
  identity: { name: string; kind: string },
): Promise<Pick<Submission, "systemId" | "system" | "category"> & Repeat> {
  const rows = await tx.reportedResult.findMany({
    where: { benchmarkId },
    select: { system: true, category: true, outputs: true, profile: true },
  });
  const keys = [folder, identity.name].map(systemKeyOf);
  const row =
    rows.find(({ outputs }) => outputs.includes(folder)) ??
    rows.find(({ profile }) => profile.pipeline === folder) ??
    rows.find(({ system }) => keys.includes(systemKeyOf(system)));
  if (row) {
    const system = { systemId: row.profile.id, system: row.system, category: row.category ?? "" };
    const place = row.outputs.length > 1 ? row.outputs.indexOf(folder) + 1 : 0;
    return place ? { ...system, repeatGroup: REPEATS, label: `run ${place}` } : system;
  }
  // A table that comes later knows the system by its folder. A folder that needs a title, such as
  // "gpt", means something on this board only.
  const pipeline = title ? `${slug}/${folder}` : folder;
  const { id, name, kind } = await ensureSystem(tx, { ownerId: null, pipeline, ...identity });
  return { systemId: id, system: title ? identity.name : name, category: identity.kind || kind };
}

async function retryFailed(tx: Transaction, { id: submissionId }: Submission): Promise<void> {
  const failed = await tx.scoring.findMany({
    where: {
      submissionId,
      status: "failed",
      current: true,
      version: { status: { in: ["live", "pending"] } },
    },
    select: { versionId: true },
  });
  for (const { versionId } of failed)
    await queueAgain(tx, submissionId, versionId, { priority: RESCORE_PRIORITY });
}

/** Of a system's published outputs or, if they are repeats, of the one that has this label. */
const newestRun = (
  tx: Transaction,
  benchmarkId: string,
  { systemId, repeatGroup, label }: Pick<Submission, "systemId"> & Repeat,
) =>
  tx.submission.findFirst({
    where: { benchmarkId, systemId, source: { not: null }, ...(repeatGroup && { label }) },
    include: { upload: { select: { digest: true } } },
    orderBy: { createdAt: "desc" },
  });

/** Files that are not kept must be fetched again for other documents, or another reader. */
export async function requestKeyOf(
  folder: string,
  stamp: string | undefined,
  version: VersionInfo,
) {
  const documents = (await documentsOf(version)).map(({ name, schemaKey }) => [name, schemaKey]);
  return hashSecret(JSON.stringify([folder, stamp, documents, SCORER_VERSION]));
}

async function runOfRequest(tx: Transaction, benchmarkId: string, requestKey: string) {
  await touchBoard(tx, benchmarkId);
  const run = await tx.submission.findFirst({
    where: { benchmarkId, ownerId: null, requestKey },
    orderBy: { createdAt: "desc" },
  });
  if (!run || (await newestRun(tx, benchmarkId, run))?.id !== run.id) return undefined;
  await retryFailed(tx, run);
  return run.id;
}

/** The reader's own advice is to pick a folder, which an import has no way to do. */
function refuse(error: unknown): never {
  const runs = isUserError(error) ? error.choices?.folder : undefined;
  if (!runs?.length) throw error;
  throw new UserError(
    "bad_input",
    `It holds several runs, such as ${listed(runs.slice(0, 2))}. Give --runs the folder that has one folder for each system.`,
  );
}

/**
 * Reads one system's outputs and queues their scoring. Outputs that its newest run already has add
 * nothing. The files are not kept, since their licence may not allow it. Returns the run's id.
 */
export async function addOutputs(outputs: Outputs): Promise<string> {
  const { slug, folder, title, stamp } = outputs;
  const benchmark = await findBenchmark(OPERATOR, slug);
  const benchmarkId = benchmark.id;
  const version = await newestVersion(benchmarkId);
  if (!version) throw new UserError("conflict", `${slug} has no data set to score outputs on.`);
  const requestKey = await requestKeyOf(folder, stamp, version);
  const known =
    stamp && (await db().$transaction((tx) => runOfRequest(tx, benchmarkId, requestKey)));
  if (known) return known;

  const files = await outputs.fetch();
  const identity = title
    ? identityOf(title, files)
    : { name: toStorable(folder).slice(0, 100), kind: "" };
  const upload = await receiveUpload(OPERATOR, slug, files, {
    keepsFiles: false,
    readFor: version,
  }).catch(refuse);
  const { known: knownKeys, total: keys } = upload.check.keys;
  if (keys && !knownKeys) {
    await discardUpload(upload.id);
    throw new UserError(
      "bad_input",
      "No file has any of the schema's keys, so it holds no outputs.",
    );
  }
  const runId = await db().$transaction(async (tx) => {
    await touchBoard(tx, benchmarkId);
    const system = await systemOf(tx, benchmark, outputs, identity);
    const { digest } = await tx.upload.findUniqueOrThrow({ where: { id: upload.id } });
    const earlier = await newestRun(tx, benchmarkId, system);
    if (earlier?.upload.digest === digest) {
      await tx.submission.update({ where: { id: earlier.id }, data: { requestKey } });
      await retryFailed(tx, earlier);
      return earlier.id;
    }
    // The outputs that these replace must not count in the mean.
    if (earlier?.repeatGroup)
      await tx.submission.update({ where: { id: earlier.id }, data: { repeatGroup: "" } });
    const run = await tx.submission.create({
      data: {
        id: newId(),
        benchmarkId,
        uploadId: upload.id,
        source: toStorable(outputs.credit),
        requestKey,
        publishOnceDone: true,
        ...system,
      },
    });
    await scoreOnOpenVersions(tx, run, RESCORE_PRIORITY);
    return run.id;
  });
  await discardUpload(upload.id);
  return runId;
}
