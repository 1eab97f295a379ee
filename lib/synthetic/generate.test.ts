import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { withBenchmark } from "../formats/benchmark/read";
import { withPdf } from "../formats/disk/pdf";
import { generateDocument, writeBenchmark } from "./generate";

let scratch: string;
beforeAll(async () => void (scratch = await mkdtemp(join(tmpdir(), "synthetic-"))));
afterAll(() => rm(scratch, { recursive: true }));

async function written(name: string, seed: string | number, documents: number) {
  const folder = join(scratch, name);
  await writeBenchmark(folder, { seed, documents });
  const names = (await readdir(folder, { recursive: true }))
    .filter((each) => each.includes("."))
    .sort();
  return new Map(
    await Promise.all(
      names.map(async (each) => [each, await readFile(join(folder, each))] as const),
    ),
  );
}

const digest = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");
const digests = (files: Map<string, Buffer>) =>
  [...files].map(([name, bytes]) => `${name} ${digest(bytes)}`);

describe("a seed", () => {
  it("gives the same bytes as a number and as text, and a smaller benchmark is the start of a larger", async () => {
    const larger = digests(await written("larger", 7, 8));
    expect(larger).toHaveLength(17);
    expect(digests(await written("again", "7", 8))).toEqual(larger);
    expect(larger).toEqual(expect.arrayContaining(digests(await written("smaller", 7, 3))));
  });

  it("gives the same scan twice", async () => {
    const first = await generateDocument(7, 17);
    const second = await generateDocument(7, 17);
    expect(first.tags).toContain("perception:P2");
    expect(digest(second.pdf)).toBe(digest(first.pdf));
  });

  it("changes every document but no name, and is written nowhere", async () => {
    const secret = "correct-horse-battery-staple-0123456789abcdef";
    const hidden = await written("hidden", secret, 8);
    const other = await written("other", `${secret}0`, 8);
    expect([...hidden.keys()]).toEqual([...other.keys()]);
    for (const [name, bytes] of hidden) {
      expect(bytes.equals(other.get(name)!), name).toBe(name === "benchmark.json");
      expect(bytes.includes("correct-horse"), name).toBe(false);
    }
    const { info, metadata } = await withPdf(
      hidden.get(join("finance", "fund-holdings-01.pdf"))!,
      (pdf) => pdf.getMetadata(),
    );
    expect(metadata).toBeNull();
    expect(
      Object.keys(info).filter((key) => /Title|Subject|Keywords|Date|Custom/.test(key)),
    ).toEqual([]);
  });
});

describe("writeBenchmark", () => {
  it("writes what the benchmark reader reads back, and reports progress", async () => {
    const folder = await mkdtemp(join(scratch, "empty-"));
    const steps: string[] = [];
    await writeBenchmark(folder, {
      seed: 3,
      documents: 2,
      onProgress: (done, total) => steps.push(`${done}/${total}`),
    });
    expect(steps).toEqual(["1/2", "2/2"]);
    const { id, gold, schema, tags, rules } = await generateDocument(3, 1);
    await withBenchmark(folder, async (benchmark) => {
      expect(benchmark.rulebook).toBe("unified");
      const entry = benchmark.entries.find((each) => each.id === id)!;
      expect(entry.file).toBeDefined();
      expect(entry.read(entry.source())).toMatchObject({
        gold,
        schema,
        tags,
        rules,
        provenance: { "": "known" },
      });
    });
  });

  it("refuses a folder that holds anything, and a file", async () => {
    const folder = await mkdtemp(join(scratch, "used-"));
    await writeFile(join(folder, "notes.txt"), "mine");
    for (const target of [folder, join(folder, "notes.txt")])
      await expect(writeBenchmark(target, { seed: 1 })).rejects.toMatchObject({
        name: "UserError",
        code: "conflict",
      });
    expect(await readdir(folder)).toEqual(["notes.txt"]);
  });

  it.each([0, 1.5, NaN])("refuses %s documents", async (documents) => {
    await expect(writeBenchmark(join(scratch, "none"), { seed: 1, documents })).rejects.toThrow(
      /whole number/,
    );
  });
});
