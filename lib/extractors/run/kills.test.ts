// Runs are killed at each of their writes in turn, and then taken up from what had been stored.
import fc from "fast-check";
import { expect, test } from "vitest";
import { paidExtractor } from "../choose";
import { SERVICES } from "../services";
import { pdfOf, pointAt } from "../testing/fixtures";
import { startServiceStandIn } from "../testing/service-stand-in";
import { startStandIn } from "../testing/stand-in";
import { runDocuments } from "./run-documents";
import { recordedOf, spendingOf } from "./store";

const pdf = await pdfOf("Total 12");
const schema = { type: "object", properties: { total: { type: "number" } } };
const documentsOf = (ids) =>
  [...ids].map((id) => ({
    id,
    extension: "pdf",
    pages: 1,
    brief: async () => ({ schema }),
    load: async () => pdf,
  }));

const nothingStored = () => ({ recorded: new Map(), pending: new Map(), lines: new Map() });

/** Resolves to "killed" if the run gets as far as that many writes. From then on, none ends. */
function runUntil(writes, stored, extractor, documents, options = {}) {
  return new Promise((resolve, reject) => {
    const durably =
      (change) =>
      async (...args) => {
        if (writes-- <= 0) return new Promise(() => resolve("killed"));
        change(...args);
      };
    const store = {
      ...stored,
      write: durably((id, line) => {
        stored.lines.set(id, line);
        stored.recorded.set(id, recordedOf(line));
      }),
      setPending: durably((id, pending) =>
        pending ? stored.pending.set(id, pending) : stored.pending.delete(id),
      ),
      setReceipt: async () => {},
      refusal: (reason) => new Error(reason),
    };
    runDocuments(extractor, documents, store, options).then(resolve, reject);
  });
}

test.each([...SERVICES.keys()])("%s is paid once, wherever a run is killed", async (name) => {
  const script = { answer: () => ({ total: 12 }) };
  const { jobs, files, removed } = await pointAt(startServiceStandIn(name, script));
  const { extractor } = await paidExtractor(name, { timeoutSeconds: 60 });
  const documents = documentsOf("a");
  const canFind = ["llamaextract", "extend"].includes(name);
  let unconfirmed = 0;
  let writes = 0;
  for (; ; writes++) {
    const stored = nothingStored();
    const before = jobs.length;
    if ((await runUntil(writes, stored, extractor, documents)) !== "killed") break;
    const result = await runUntil(Infinity, stored, extractor, documents);
    const { output, error } = stored.lines.get("a");
    const paid = jobs.length - before;
    if (name === "mistral-ocr") {
      // It has no job to come back to, so a lost answer is bought again, and counted.
      expect(result.costUsd + result.unmeteredUsd).toBeCloseTo(0.005 * paid, 9);
      expect(output).toEqual({ total: 12 });
    } else if (error) {
      expect([error, paid <= 1]).toEqual([expect.stringMatching(/^unconfirmed/), true]);
      unconfirmed++;
    } else {
      expect([output, paid, result.unmeteredUsd]).toEqual([{ total: 12 }, 1, 0]);
    }
    expect(stored.pending.size).toBe(0);
  }
  expect(writes).toBeGreaterThan(3);
  // Only in the instant between a job's start and the storing of its id.
  expect(unconfirmed).toBe(
    canFind ? 0 : ({ landingai: 2, reducto: 0, "mistral-ocr": 0 }[name] ?? 1),
  );
  // The same instant of an upload leaves one file whose id nobody has.
  if (canFind) expect([...files.keys()].filter((id) => !removed.includes(id))).toHaveLength(1);
});

test("a model's bill never passes the cap, whatever it answers and wherever runs are killed", async () => {
  const prices = { input: 1, output: 10 };
  let billed = 0;
  let appetites = [];
  await pointAt(
    startStandIn(({ body }) => {
      const { wants, breaks } = appetites.pop() ?? { wants: 1000 };
      const output = Math.min(wants, body.max_output_tokens ?? 128_000);
      billed += (12_000 * prices.input + output * prices.output) / 1e6;
      const usage = { input: 12_000, cached: 0, output, reasoning: 0 };
      const ending = output < wants ? "length" : "stop";
      return { text: '{"total": 12}', usage, ending, breakOff: breaks ? "close" : undefined };
    }),
    { EXTRACTBENCH_RETRIES: "0" },
  );
  const { extractor } = await paidExtractor("openai:gpt-5", { timeoutSeconds: 60, prices });
  const appetite = fc.record({ wants: fc.integer({ min: 1, max: 150_000 }), breaks: fc.boolean() });
  let nearest = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 400 }),
      fc.array(appetite, { maxLength: 8 }),
      fc.nat(12),
      async (cents, planned, writes) => {
        billed = 0;
        appetites = [...planned];
        const stored = nothingStored();
        const options = { maxCost: cents / 100, concurrency: 3, retryFailed: true };
        for (const limit of [writes, Infinity])
          await runUntil(limit, stored, extractor, documentsOf("abcde"), options).catch((error) =>
            expect(error.code).toBe("unavailable"),
          );
        expect(billed).toBeLessThanOrEqual(spendingOf(stored).atMostUsd + 1e-9);
        expect(spendingOf(stored).atMostUsd).toBeLessThanOrEqual(options.maxCost + 1e-9);
        nearest = Math.max(nearest, billed / options.maxCost);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
  expect(nearest).toBeGreaterThan(0.9);
});
