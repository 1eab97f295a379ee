// Puts each document that a change touches through the one task that revises it.
import pMap from "p-map";
import { policyOf } from "../accounts/policy";
import { fileExtension } from "../benchmarks/document-file";
import type { ListInfo } from "../benchmarks/open-questions";
import type { DocumentInfo } from "../benchmarks/versions";
import { UserError } from "../errors";
import { readChunks, readValue } from "../store/chunks";
import { db } from "../store/client";
import type { Contents } from "../submissions/read-upload";
import { prepareComparing } from "../truth/comparing";
import { flaggedDocuments, readFlags, type Activity } from "../truth/flags";
import { voicesOf } from "../truth/voices";
import type { RankingPreview } from "./ranking";
import { runTask } from "./run-task";
import type { Revised } from "./tasks/revise-document";
import type { Correction, Planning, Revision } from "./types";

/** How many cells a plan shows whose verdict changes. */
export const MAX_EXAMPLES = 12;

interface Work {
  /** The documents as the revision leaves them, before anything follows from it. */
  documents: DocumentInfo[];
  /** What the runs' files are read for. */
  contents: Contents;
  lists: Map<string, ListInfo>;
  activity: Map<string, Activity>;
  ranking: RankingPreview;
}

async function correctingOf(
  { benchmark, by }: Planning,
  { document: name, contentKey, values, removed }: Correction,
  now: DocumentInfo,
) {
  if (contentKey === now.contentKey) return { values, removed, by, typedInto: undefined };
  if (!(await db().document.count({ where: { benchmarkId: benchmark.id, name, contentKey } })))
    throw new UserError("conflict", `${name} has been replaced since you typed these values.`);
  return { values, removed, by, typedInto: await readValue(contentKey) };
}

/** By document. `compared` says whether the runs had a say. */
export async function reviseDocuments(planning: Planning, revision: Revision, work: Work) {
  const { contents, lists, activity, ranking } = work;
  const { version } = planning;
  const benchmark = {
    ...planning.benchmark,
    drafts: revision.details?.drafts ?? planning.benchmark.drafts,
  };
  const policy = policyOf(benchmark);
  const before = new Map(planning.documents.map((each) => [each.name, each]));
  const corrections = new Map(revision.corrections?.map((each) => [each.document, each]));
  const voices = planning.isNew ? [] : await voicesOf(benchmark);

  function stepsFor(document: DocumentInfo) {
    const { name, contentKey, schemaKey, fileKey, hasGold } = document;
    const was = before.get(name);
    const list = lists.get(name);
    const isDecided = !!activity.get(name)?.decided;
    const isEdited =
      contentKey !== was?.contentKey ||
      schemaKey !== was.schemaKey ||
      corrections.has(name) ||
      revision.edits?.get(name)?.kind !== undefined ||
      contents.rulebook !== version?.rulebook;
    const isTaken = !!revision.takesDecisions && (isDecided || !!list?.draftKey);
    // Decisions on a draft that is not scored name places in it, so it must not change under them.
    const isFrozen = !!list?.draftKey && isDecided;
    const isChanged = isEdited || isTaken || fileKey !== was?.fileKey;
    const follows = !!list || (policy.scoresDrafts && voices.length > 0);
    const compares =
      (follows && (isEdited || isTaken)) ||
      (!isFrozen && (revision.comparesAll || (follows && isChanged)));
    const isUnscored = !!ranking && hasGold && !ranking.isScored(document);
    return {
      isNeeded: compares || isTaken || isUnscored || (isEdited && !!was),
      compares,
      // A draft that is scored moves when it is compared, so the decisions on it are taken in first.
      takesDecisions: isTaken || (!!compares && policy.scoresDrafts),
    };
  }

  const needed = work.documents.filter((document) => stepsFor(document).isNeeded);
  const compared = needed.some((document) => stepsFor(document).compares);
  const onProgress = planning.step(compared ? "Comparing the systems" : "Working out the changes");
  const comparingOf = compared ? await prepareComparing(benchmark, voices, contents) : undefined;
  const flagged = await flaggedDocuments(benchmark.id);
  const revised = new Map<string, Revised>();
  let examples = 0;

  async function revise(document: DocumentInfo) {
    const { name, contentKey, schemaKey, pages } = document;
    const { compares, takesDecisions } = stepsFor(document);
    const was = before.get(name);
    const list = lists.get(name);
    const correction = corrections.get(name);
    const isWhole = contentKey !== was?.contentKey;
    const keys = {
      before: was?.contentKey,
      draft: list?.draftKey,
      questions: list?.draftKey && list.key,
      content: isWhole && contentKey,
      schema: !isWhole && schemaKey !== was?.schemaKey && schemaKey,
    };
    const stored = await readChunks(Object.values(keys).filter((key) => typeof key === "string"));
    const read = (key: keyof typeof keys) => stored.get(keys[key] || "");
    const spool = planning.spool();

    const result = await runTask("reviseDocument", {
      ...spool,
      questions: read("questions"),
      flags: flagged.has(name) ? await readFlags(benchmark.id, name, { withClosed: true }) : [],
      policy,
      rulebook: contents.rulebook,
      pages,
      extension: fileExtension(document),
      before: was && {
        content: read("before")!,
        rulebook: version!.rulebook,
        draft: read("draft"),
      },
      content: read("content"),
      schema: read("schema"),
      kind: revision.edits?.get(name)?.kind,
      correcting: correction && (await correctingOf(planning, correction, document)),
      takesDecisions,
      comparing: compares ? await comparingOf!(document) : undefined,
      previewed: (await ranking?.predictionsFor(document)) ?? [],
      wantsExamples: !!revision.edits && !revision.renames && examples < MAX_EXAMPLES,
    });
    const known = [was?.contentKey, was?.schemaKey, schemaKey, list?.key];
    const fresh = result.values.filter(({ key }) => !known.includes(key));
    await planning.store(spool.spoolPath, fresh);
    examples += result.examples.length;
    revised.set(name, result);
    onProgress(revised.size, needed.length);
  }
  await pMap(needed, revise, { concurrency: 2 });

  return { compared, revised: new Map(needed.map(({ name }) => [name, revised.get(name)!])) };
}
