import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { withBenchmark } from "../formats/benchmark/read";
import { writeSidecar } from "../formats/benchmark/sidecars";
import { listPath, withScratch } from "../formats/disk/files";
import { statement } from "../gold/test-documents";
import { consensusOfFiles } from "./consensus-files";

it("audits what has gold, drafts what has none, and says what it could not draft", () =>
  withScratch(async (folder) => {
    const document = statement(3);
    const golds = { audited: { ...document.gold, total: 1 }, drafted: null, short: null };
    await mkdir(join(folder, "benchmark/g"), { recursive: true });
    for (const [stem, gold] of Object.entries(golds))
      await writeFile(
        join(folder, `benchmark/g/${stem}.test.json`),
        writeSidecar({ ...document, gold }),
      );
    const voices = [];
    for (const name of ["a", "b", "c"]) {
      const lines = Object.keys(golds).map((id) =>
        name === "c" && id === "short" ? { id, error: "timed out" } : { id, output: document.gold },
      );
      const path = join(folder, `${name}.jsonl`);
      await writeFile(path, lines.map((line) => JSON.stringify(line)).join("\n"));
      voices.push({ name, files: await listPath(path) });
    }

    const written = [];
    const report = await withBenchmark(join(folder, "benchmark"), (benchmark) =>
      consensusOfFiles(benchmark, voices, {
        onDraft: async (draft) => void written.push(draft.document),
      }),
    );
    expect(report).toMatchObject({
      audited: 1,
      findings: [
        { document: "g/audited", path: "total", gold: 1, agreed: 12345, voices: ["a", "b", "c"] },
      ],
      drafts: [{ document: "g/drafted", disputes: [] }],
      problems: [{ voice: "c" }, { message: expect.stringMatching(/g\/short.*but it has 2/) }],
    });
    expect(written).toMatchObject([{ id: "g/drafted", gold: document.gold }]);
  }));
