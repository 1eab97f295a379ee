// Where colleagues share a benchmark, outputs under a name that is on the board continue that
// system: it keeps its price, and may keep its earlier answers.
import { policyOf } from "../accounts/policy";
import { systemKeyOf } from "../formats/system-names";
import { streamChunks, writeChunks } from "../store/chunks";
import { db } from "../store/client";
import type { Benchmark, Reading, Submission } from "../store/generated/client";
import { uploadPrefix } from "../store/keys";
import { newestReading, predictionKeysOf } from "../store/readings";

type Details = Pick<Submission, "system"> &
  Partial<Pick<Submission, "pagePrice" | "totalCost" | "repeatGroup">>;

/** They are copied, so that deleting the earlier run takes nothing from this one. */
async function carryOver(earlier: Submission, answers: [string, string][], reading: Reading) {
  const { id, uploadId } = reading;
  const copyOf = (key: string) =>
    key.replace(uploadPrefix(earlier.uploadId), uploadPrefix(uploadId));
  const copies = answers.map(([, key]) => ({ key: copyOf(key), chunks: streamChunks(key) }));
  await writeChunks(copies, { uploadId });

  const carried = answers.map(([name, key]) => [name, copyOf(key)]);
  const predictions = [...predictionKeysOf(reading), ...carried];
  await db().$transaction([
    db().upload.update({ where: { id: uploadId }, data: { carried }, select: { id: true } }),
    db().reading.update({ where: { id }, data: { predictions, matched: predictions.length } }),
  ]);
}

/**
 * Returns the costs that the new run takes over. Unless `keepsEarlier` says, the earlier answers are
 * kept only if the upload is all for other documents, and so cannot be meant to replace them.
 */
export async function continueRun(
  benchmark: Benchmark,
  uploadId: string,
  { system, pagePrice, totalCost, repeatGroup }: Details,
  keepsEarlier: boolean | undefined,
): Promise<Partial<Details>> {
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
  if (keeps) await carryOver(earlier, others, reading);

  if (typeof totalCost !== "number") return { pagePrice: pagePrice ?? earlier.pagePrice };
  // A total for part of the answers would make the whole look cheap.
  if (keeps)
    return { totalCost: earlier.totalCost === null ? null : earlier.totalCost + totalCost };
  return {};
}
