import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startHosts } from "../testing/hosts";
import { boardOf, useServices } from "../testing/services";
import { hasSharedData, SHARED_DATA } from "../testing/shared-data";
import { tryCli } from "../testing/site";

const services = useServices();
const RUNS = [
  "codex_gpt56_sol_run1_current_ocr_v2",
  "codex_gpt56_sol_run2_current_ocr_v2",
  "codex_gpt56_sol_run3_current_ocr_v2",
  "reducto_deep_extract_v3_strict_contract",
];

test.skipIf(!hasSharedData)(
  "LongListBench's outputs score here as its authors report",
  async () => {
    const root = services.scratch();
    const repository = join(root, "kaydotai/longlistbench");
    mkdirSync(join(repository, "benchmarks/results"), { recursive: true });
    mkdirSync(join(repository, "data"));
    const parts = ["data/manifest.json", "data/ground_truth"];
    for (const part of [...parts, ...RUNS.map((run) => `benchmarks/results/${run}`)])
      cpSync(join(SHARED_DATA, "longlistbench", part), join(repository, part), { recursive: true });
    const hosts = await startHosts(root);
    onTestFinished(() => (vi.unstubAllEnvs(), hosts.close()));
    for (const [name, value] of Object.entries(hosts.env)) vi.stubEnv(name, value);

    const { stdout } = await tryCli({}, "install", "longlistbench");
    expect(stdout).toContain("4 of 4 runs scored.");
    const { shown, scored } = await boardOf("longlistbench");
    expect(shown).toMatchObject([
      { system: "Reducto, Deep Extract v3 (strict contract)", rank: 1, repeats: null },
      { system: "Codex CLI, GPT-5.6-Sol", rank: 2, repeats: 3, repeatRange: [7 / 32, 9 / 32] },
    ]);
    for (const { standing, perfectRate, perfectRecords, costReported, reported } of shown) {
      expect([standing, costReported]).toEqual(["published", true]);
      expect(perfectRate).toBeCloseTo(reported.perfectRate, 9);
      expect(perfectRecords).toBeCloseTo(reported.perfectRecords, 2);
    }
    expect(scored.apart.reported).toHaveLength(9);
  },
);
