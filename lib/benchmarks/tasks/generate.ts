import { withBenchmark } from "../../formats/benchmark/read";
import type { Progress } from "../../workers/pool";

export async function generateBenchmark(
  { folder, ...options }: { folder: string; seed: string; documents?: number },
  onProgress: Progress,
) {
  const { writeBenchmark } = await import("../../synthetic/generate");
  await writeBenchmark(folder, { ...options, onProgress });
}

/** Runs the baseline at an index on a benchmark's folder. Past the last one it returns nothing. */
export async function runBaseline(
  { folder, index, out }: { folder: string; index: number; out: string },
  onProgress: Progress,
) {
  const [{ BASELINES }, { folderDocuments }, { runExtractor }] = await Promise.all([
    import("../../extractors/baselines"),
    import("../../extractors/run/documents"),
    import("../../extractors/run/run-extractor"),
  ]);
  const baseline = BASELINES[index];
  if (!baseline) return undefined;
  await withBenchmark(folder, async (benchmark) => {
    const { documents } = await folderDocuments(benchmark, baseline);
    await runExtractor(baseline, documents, out, {
      onProgress: ({ done, total }) => onProgress(done, total),
    });
  });
  return { title: baseline.title, description: baseline.description };
}
