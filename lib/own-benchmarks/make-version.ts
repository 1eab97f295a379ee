import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { addVersion, changesSince } from "../benchmarks/add-version";
import { planCarry } from "../benchmarks/carry-review";
import { queueComparison } from "../benchmarks/queue-comparison";
import type { PreparedDocument } from "../benchmarks/tasks/prepare-benchmark";
import type { VersionInfo } from "../benchmarks/versions";
import { byId } from "../formats/benchmark/read";
import type { RulebookName } from "../scoring";
import { db, type Transaction } from "../store/client";
import type { Benchmark } from "../store/generated/client";

interface Change {
  after: VersionInfo | null;
  documents: PreparedDocument[];
  note: string;
  rulebook?: RulebookName;
  timeLimitSeconds?: number;
  /** Flags that the change settles. */
  applied?: string[];
  /** The systems are compared again afterwards. */
  compares: boolean;
  /** What else must happen with it, or not at all. */
  also?(tx: Transaction): Promise<unknown>;
}

/** Every change to an own benchmark's documents, ground truth or rules is a version. */
export async function makeVersion(viewer: Viewer, benchmark: Benchmark, change: Change) {
  const { after, note, applied, timeLimitSeconds } = change;
  const documents = change.documents.toSorted((a, b) => byId({ id: a.name }, { id: b.name }));
  const rulebook = change.rulebook ?? after!.rulebook;
  const changes = await changesSince(after, documents);
  const carried = await planCarry(after, documents, applied);
  const version = { documents, rulebook, timeLimitSeconds, note, changes, carried, after };
  await db().$transaction(async (tx) => {
    const number = await addVersion(tx, benchmark.id, { ...version, judge: after?.judge ?? null });
    await change.also?.(tx);
    if (change.compares) await queueComparison(tx, benchmark);
    await audit(viewer, "make version", `${benchmark.slug}, version ${number}`, tx);
  });
}
