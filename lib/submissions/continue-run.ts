// Where colleagues share a benchmark, outputs under a name that is on the board continue that
// system: it keeps its price, and may keep its earlier answers.
import { policyOf } from "../accounts/policy";
import { systemKeyOf } from "../formats/names/system-names";
import { streamChunks, writeChunks } from "../store/chunks";
import { db, type Transaction } from "../store/client";
import type { Benchmark, Reading, Submission } from "../store/generated/client";
import { uploadPrefix } from "../store/keys";
import { carriedBy, newestReading, predictionKeysOf } from "../store/readings";

type Details = Pick<Submission, "system"> &
  Partial<Pick<Submission, "pagePrice" | "totalCost" | "repeatGroup">>;

interface Continued {
  /** The costs that the new run takes over. */
  costs?: Partial<Details>;
  /** Makes the earlier answers part of the upload. Until then, it can still be sent as another's. */
  keepAnswers?(tx: Transaction): Promise<void>;
}

/** They are copied, so that deleting the earlier run takes nothing from this one. */
async function copyAnswers(earlier: Submission, answers: [string, string][], reading: Reading) {
  const { id, uploadId } = reading;
  const copyOf = (key: string) =>
    key.replace(uploadPrefix(earlier.uploadId), uploadPrefix(uploadId));
  const copies = answers.map(([, key]) => ({ key: copyOf(key), chunks: streamChunks(key) }));
  await writeChunks(copies, { uploadId });

  const carried = answers.map(([name, key]) => [name, copyOf(key)]);
  const predictions = [...predictionKeysOf(reading), ...carried];
  return async (tx: Transaction) => {
    const where = { id: uploadId };
    const own = carriedBy(await tx.upload.findUniqueOrThrow({ where, select: { carried: true } }));
    await tx.upload.updateMany({ where, data: { carried: [...own, ...carried] } });
    await tx.reading.update({ where: { id }, data: { predictions, matched: predictions.length } });
  };
}

/**
 * Unless `keepsEarlier` says, the earlier answers are kept only if the upload is all for other
 * documents, and so cannot be meant to replace them.
 */
export async function continueRun(
  benchmark: Benchmark,
  uploadId: string,
  { system, pagePrice, totalCost, repeatGroup }: Details,
  keepsEarlier: boolean | undefined,
): Promise<Continued> {
  if (policyOf(benchmark).isContest || repeatGroup) return {};
  if (await db().submission.count({ where: { uploadId } })) return {};
  const earlier = await db().submission.findFirst({
    where: {
      benchmarkId: benchmark.id,
      profile: { key: systemKeyOf(system) },
      OR: [{ onBoard: true }, { publishOnceDone: true }],
    },
    orderBy: { createdAt: "desc" },
  });
  if (!earlier) return {};

  const reading = (await newestReading(uploadId))!;
  const sent = predictionKeysOf(reading);
  const before = [...predictionKeysOf((await newestReading(earlier.uploadId))!)];
  const others = before.filter(([name]) => !sent.has(name));
  const keeps = others.length > 0 && (keepsEarlier ?? others.length === before.length);
  const keepAnswers = keeps ? await copyAnswers(earlier, others, reading) : undefined;

  if (typeof totalCost !== "number")
    return { costs: { pagePrice: pagePrice ?? earlier.pagePrice }, keepAnswers };
  if (!keeps) return {};
  // A total for part of the answers would make the whole look cheap.
  const total = earlier.totalCost === null ? null : earlier.totalCost + totalCost;
  return { costs: { totalCost: total }, keepAnswers };
}
