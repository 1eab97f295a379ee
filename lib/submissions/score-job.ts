import { policyOf } from "../accounts/policy";
import { restsOnUncheckedDraft, UNCHECKED_DRAFT } from "../benchmarks/unchecked-draft";
import { scoredDocumentsOf } from "../benchmarks/versions";
import type { Handler } from "../jobs/handler";
import { isJudgeUnavailable } from "../judge/types";
import { SCORER_VERSION, type RulebookName } from "../scoring";
import { writeChunks } from "../store/chunks";
import { db } from "../store/client";
import { packFieldCounts } from "../store/field-counts";
import { figuresOf, packFigures } from "../store/figures";
import { reusedFormat, type Reused } from "../store/formats";
import type { Upload } from "../store/generated/client";
import { fieldCountsKey } from "../store/keys";
import { predictionKeysOf } from "../store/readings";
import { ownResults } from "../store/results";
import { finishScoring } from "./finish-scoring";
import type { PartPayload } from "./parts";
import { readingFor } from "./read-upload";
import { findReusable, type Reusable } from "./reuse";
import { scoreDocuments } from "./score-documents";

/** A scoring keeps to the first reading that any process chose for it. */
async function chooseReading(id: string, upload: Upload, versionId: string, again: boolean) {
  const reading = await readingFor(upload, { id: versionId }, { again });
  await db().scoring.updateMany({
    where: { id, readingId: null, status: "queued" },
    data: { readingId: reading.id, status: "scoring" },
  });
  return db().reading.findFirst({ where: { scorings: { some: { id } } } });
}

async function collectResults(id: string, documents: number, reusable: Reusable) {
  const own = await ownResults(id);
  const places: Reused["places"] = [];
  const results = Array.from({ length: documents }, (_, position) => {
    if (own.has(position)) return own.get(position)!;
    const { place, result } = reusable.get(position)!;
    places.push([position, place.scoringId, place.position]);
    return result;
  });
  if (!places.length) {
    const chunks = packFieldCounts(results.map((_, position) => own.get(position)!));
    await writeChunks([{ key: fieldCountsKey(id), chunks }], { scoringId: id });
  }
  return {
    figures: packFigures(figuresOf(results)),
    reused: places.length ? reusedFormat.pack({ places }) : null,
  };
}

function findUnfinished(id: string) {
  return db().scoring.findFirst({
    where: { id, status: { in: ["queued", "scoring"] } },
    select: {
      id: true,
      version: { omit: { changes: true } },
      submission: { select: { id: true, upload: true, benchmark: true, combines: true } },
      reading: true,
      results: { select: { position: true } },
    },
  });
}

type Unfinished = NonNullable<Awaited<ReturnType<typeof findUnfinished>>>;

const termsOf = ({ id, version, submission }: Unfinished) => ({
  scoringId: id,
  rulebook: version.rulebook as RulebookName,
  judge: version.judge,
  hidden: !policyOf(submission.benchmark).showsDetail,
});

const fail = (id: string, error: string, ourFault: boolean) =>
  finishScoring(id, { status: "failed", error, ourFault });

/**
 * Scores a submission against a version: only the documents that have changed since its last
 * scoring, unless `afresh` asks to read its files and score them all again.
 */
export const scoreJob: Handler<{ id: string; afresh?: boolean }> = {
  async run({ id, afresh = false }, context) {
    const scoring = await findUnfinished(id);
    if (!scoring) return;
    const { version, submission, results } = scoring;
    if (version.status === "skipped") return fail(id, "A newer version replaced this one.", false);
    if (Number(version.scorer) > Number(SCORER_VERSION))
      throw new Error("This process has an older scorer than the version needs.");
    if (version.scorer !== SCORER_VERSION)
      return fail(
        id,
        "The scorer has been upgraded. This is being scored again for the next version.",
        false,
      );
    if (submission.combines.length && (await restsOnUncheckedDraft(submission.benchmark, version)))
      return fail(id, UNCHECKED_DRAFT, false);

    const reading =
      scoring.reading ?? (await chooseReading(id, submission.upload, version.id, afresh));
    if (!reading) return;
    const predictionKeys = predictionKeysOf(reading);
    const reusable: Reusable = afresh
      ? new Map()
      : await findReusable(submission.id, version, predictionKeys);
    const done = new Set([...reusable.keys(), ...results.map(({ position }) => position)]);
    const documents = await scoredDocumentsOf(version);
    const left = documents.filter(({ position }) => !done.has(position!));
    await scoreDocuments({ ...termsOf(scoring), predictionKeys, documents: left }, context);
    await finishScoring(id, {
      status: "scored",
      ...(await collectResults(id, documents.length, reusable)),
    });
  },

  outage(error) {
    if (!isJudgeUnavailable(error)) return undefined;
    return {
      reason: `The judge could not be reached: ${error.message}`,
      retryAfterSeconds: error.retryAfterSeconds,
    };
  },

  failed: ({ id }, error, ours) => fail(id, error, ours),
};

/** Scores some documents of a run whose own job is under way on another machine. */
export const scorePartJob: Handler<PartPayload> = {
  async run({ id, positions }, context) {
    const scoring = await findUnfinished(id);
    if (!scoring?.reading || scoring.version.scorer !== SCORER_VERSION) return;
    const wanted = new Set(positions);
    for (const { position } of scoring.results) wanted.delete(position);
    if (!wanted.size) return;
    const all = await scoredDocumentsOf(scoring.version);
    const documents = all.filter(({ position }) => wanted.has(position!));
    const predictionKeys = predictionKeysOf(scoring.reading);
    await scoreDocuments({ ...termsOf(scoring), predictionKeys, documents, isPart: true }, context);
  },
};
