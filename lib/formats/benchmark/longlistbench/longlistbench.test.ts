import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scoreFiles } from "../../../evaluate/score-files";
import { hasSharedData, SHARED_DATA } from "../../../testing/shared-data";
import { listPath } from "../../disk/files";
import { withBenchmark } from "../read";

const root = join(SHARED_DATA, "longlistbench");

it
  .skipIf(!hasSharedData)
  .each(["claude_opus48_full_current_ocr_v2", "reducto_deep_extract_v3_strict_contract"])(
  "%s is within a point of its authors' mean field F1",
  async (run) => {
    const folder = join(root, "benchmarks/results", run);
    const files = await listPath(folder);
    const { summary } = await withBenchmark(root, (benchmark) => scoreFiles(benchmark, files));
    const theirs = JSON.parse(
      readFileSync(join(folder, "evaluation_report.json"), "utf8"),
    ).detailed_results;
    const mean = theirs.reduce((sum, { metrics }) => sum + metrics.f1, 0) / theirs.length;
    expect(summary).toMatchObject({ documents: 32, attempted: 32 });
    expect(Math.abs(summary.valueF1 - mean)).toBeLessThan(0.01);
  },
);
