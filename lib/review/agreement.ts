import { join } from "node:path";
import pMap from "p-map";
import { audit } from "../accounts/audit";
import { readGroups } from "../accounts/teams/circles";
import type { Viewer } from "../accounts/viewer";
import { fileExtension } from "../benchmarks/document-file";
import { runTask } from "../benchmarks/run-task";
import {
  documentsOf,
  newestVersion,
  versionInReview,
  type DocumentInfo,
  type VersionInfo,
} from "../benchmarks/versions";
import { withScratch } from "../formats/files";
import type { Handler } from "../jobs/handler";
import { enqueue, hasEnded } from "../jobs/queue";
import { readChunks, writeChunks } from "../store/chunks";
import { db } from "../store/client";
import type { Submission } from "../store/generated/client";
import { newestPredictionKeys } from "../store/readings";
import { unspool } from "../store/spool";
import { findReviewed } from "./find";
import { flagOf } from "./flags";
import { replaceFlags } from "./replace-flags";

const MAX_VOICES = 15;

export const agreementJobId = (version: VersionInfo) => `agreement-${version.id}`;

/**
 * Published outputs have no account. Those whose names start alike, such as one vendor's tiers, are
 * likely to share their mistakes.
 */
function makerOf(
  { source, system, ownerId }: Submission,
  groupOf: (ownerId: string) => string,
): string {
  if (source) return `maker ${system.toLowerCase().split(/[\s_-]/)[0]}`;
  return `account ${ownerId && groupOf(ownerId)}`;
}

/**
 * Submissions of one maker or one system are one voice: its newest. A team and its members are one
 * maker. Private ones count only if their owners allow it.
 */
export async function findVoices(
  benchmarkId: string,
): Promise<{ name: string; uploadId: string }[]> {
  const submissions = await db().submission.findMany({
    where: {
      benchmarkId,
      OR: [{ visibility: "public" }, { visibility: { not: "blocked" }, sharesAnswers: true }],
    },
    orderBy: { createdAt: "desc" },
  });
  const groupOf = await readGroups();
  const heard = new Set<string>();
  const voices: Submission[] = [];
  for (const submission of submissions) {
    const keys = [makerOf(submission, groupOf), `system ${submission.systemId}`];
    if (!keys.some((key) => heard.has(key))) voices.push(submission);
    for (const key of keys) heard.add(key);
  }
  return voices.slice(0, MAX_VOICES).map(({ system, visibility, uploadId }, at) => ({
    uploadId,
    name: visibility === "public" ? system : `Private run ${at + 1}`,
  }));
}

export async function startAgreement(viewer: Viewer, slug: string): Promise<string> {
  const version = await versionInReview(await findReviewed(viewer, slug));
  const id = agreementJobId(version);
  await db().$transaction(async (tx) => {
    if (!hasEnded(await tx.job.findUnique({ where: { id } }))) return;
    await enqueue(tx, id, "agreement", { benchmarkId: version.benchmarkId });
    await audit(viewer, "run agreement", slug, tx);
  });
  return id;
}

async function examine(
  version: VersionInfo,
  document: DocumentInfo,
  voices: { name: string; predictionKeys: Map<string, string> }[],
  spoolPath: string,
): Promise<void> {
  const keys = voices.map(({ predictionKeys }) => predictionKeys.get(document.name) ?? "");
  const stored = await readChunks([document.contentKey, ...keys]);
  const answered = voices.flatMap(({ name }, at) =>
    stored.has(keys[at]!) ? { name, prediction: stored.get(keys[at]!)! } : [],
  );
  const input = {
    content: stored.get(document.contentKey)!,
    rulebook: version.rulebook,
    voices: answered,
    pages: document.pages,
    extension: fileExtension(document),
    spoolPath,
  };
  const { flags, draft } = await runTask("auditGold", input);
  if (draft) await writeChunks(unspool(spoolPath, draft.values));
  const { name, contentKey } = document;
  const source = draft ? "draft" : "agreement";
  const fresh = flags.map((detail) => flagOf(version, source, { ...detail, contentKey }));
  await replaceFlags(version, name, fresh, draft?.row.contentKey);
}

/** Fills the review queue. It never changes gold. */
export const agreementJob: Handler<{ benchmarkId: string }> = {
  async run({ benchmarkId }, { step, signal }) {
    const version = await newestVersion(benchmarkId);
    if (!version) return;
    const documents = await documentsOf(version);
    const voices = await pMap(await findVoices(benchmarkId), async ({ name, uploadId }) => ({
      name,
      predictionKeys: await newestPredictionKeys(uploadId),
    }));
    const onProgress = step("Comparing answers");
    for (const [at, document] of documents.entries()) {
      signal.throwIfAborted();
      await withScratch((folder) => examine(version, document, voices, join(folder, "spool")));
      onProgress(at + 1, documents.length);
    }
  },
};
