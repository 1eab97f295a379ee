import { expect, it } from "vitest";
import { entriesOf } from "../json/path";
import { isObject } from "../json/value";
import { seededRandom } from "../random";
import { scoreDocument } from "../scoring";
import { generateDocuments } from "../synthetic/generate";
import { auditDocument } from "./audit";
import { draftDocument } from "./draft";
import { applyEdits } from "./edits";

const FAULTS = 50;
const DOCUMENTS = 16;
const KINDS = [
  "wrong value",
  "wrong value",
  "gold lacks it",
  "only gold has it",
  "missing record",
  "extra record",
];
/**
 * For each system, the share of cells that it gets wrong. It also drops and invents records, and is
 * sometimes cut off.
 */
const ERROR_RATES = [0.02, 0.04, 0.06, 0.08, 0.1];

function* placesIn(value, segments = []) {
  yield { value, segments };
  for (const [segment, child] of entriesOf(value)) yield* placesIn(child, [...segments, segment]);
}

function simulation(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];

  function misread(value) {
    if (value === null) return `stray ${below(1000)}`;
    if (typeof value === "boolean") return !value;
    if (typeof value === "number") return value + (1 + below(9)) * 10 ** below(3);
    // Enough letters change to fail even a fuzzy match.
    const at = below(value.length);
    const length = 1 + Math.floor(value.length / 8);
    return (
      value.slice(0, at) + pick(["j", "q", "z", "x"]).repeat(length) + value.slice(at + length)
    );
  }
  const mapLeaves = (value, change) =>
    Array.isArray(value)
      ? value.map((item) => mapLeaves(item, change))
      : isObject(value)
        ? Object.fromEntries(
            Object.entries(value).map(([key, child]) => [key, mapLeaves(child, change)]),
          )
        : change(value);
  /** Like its neighbour in some cells, as a subtotal read for a row is. */
  const invent = (record) =>
    mapLeaves(record, (value) => (value !== null && random() < 0.7 ? misread(value) : value));

  function extract(value, rate) {
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, child]) => [key, extract(child, rate)]),
      );
    if (!Array.isArray(value) || !value.some(isObject))
      return random() >= rate ? value : random() < 0.3 ? null : mapLeaves(value, misread);
    const read = value.length > 20 && random() < 0.2 ? value.slice(0, below(value.length)) : value;
    return read.flatMap((record) => {
      const luck = random();
      return luck < rate / 3
        ? []
        : luck < rate / 2
          ? [extract(record, rate), invent(record)]
          : [extract(record, rate)];
    });
  }

  /**
   * Faults in separate records, each marked by its number in the provenance that its edit leaves.
   */
  function plant(documents) {
    const faults = [];
    while (faults.length < FAULTS) {
      const document = pick(documents);
      const kind = KINDS[faults.length % KINDS.length];
      const fits = ({ value, segments }) =>
        kind.endsWith("record")
          ? typeof segments.at(-1) === "number" && isObject(value)
          : typeof segments.at(-1) === "string" &&
            (kind === "only gold has it" ? value === null : typeof value !== "object");
      const place = pick([...placesIn(document.gold)].filter(fits));
      if (!place) continue;
      const { value, segments } = place;
      const record = segments
        .slice(0, 1 + segments.findIndex((each) => typeof each === "number") || undefined)
        .join();
      if (faults.some((fault) => fault.document === document && fault.record === record)) continue;
      const edit = {
        "gold lacks it": () => ({ kind: "blank" }),
        "missing record": () => ({ kind: "remove record" }),
        "extra record": () => ({ kind: "add record", value: invent(value) }),
      }[kind]?.() ?? { kind: "set", value: misread(value) };
      faults.push({
        document,
        kind,
        record,
        truth: value,
        edit: { ...edit, segments, by: `fault ${faults.length}` },
      });
    }
    return faults;
  }
  const voicesOf = ({ gold }) =>
    ERROR_RATES.map((rate, at) => ({
      name: `system ${at}`,
      answer: { output: extract(gold, rate) },
    }));
  return { plant, voicesOf };
}

function reveals(dispute, fault, faulty) {
  if (dispute.kind !== fault.kind) return false;
  if (fault.kind !== "missing record") {
    const isTrue = fault.kind === "extra record" || dispute.agreed === fault.truth;
    return isTrue && faulty.provenance[dispute.path] === `verified by ${fault.edit.by}`;
  }
  const cells = Object.entries(fault.truth).filter(([, value]) => typeof value !== "object");
  return cells.filter(([key, value]) => dispute.agreed[key] === value).length > cells.length / 2;
}

async function generate(seed) {
  const documents = [];
  for await (const document of generateDocuments({ seed, documents: DOCUMENTS }))
    documents.push(document);
  return documents;
}

const documents = await generate(1);

it.each([1, 2, 3])(
  "finds at least 45 of 50 planted faults with at most 5 false alarms (seed %i)",
  (seed) => {
    const { plant, voicesOf } = simulation(seed);
    const faults = plant(documents);
    const found = new Set();
    const falseAlarms = [];
    for (const document of documents) {
      const own = faults.filter((fault) => fault.document === document);
      const faulty = applyEdits(
        document,
        own.map(({ edit }) => edit),
        "unified",
      );
      for (const dispute of auditDocument(faulty, voicesOf(document), "unified")) {
        const fault = own.find((each) => !found.has(each) && reveals(dispute, each, faulty));
        if (fault) found.add(fault);
        else falseAlarms.push(dispute);
      }
    }
    expect(found.size).toBeGreaterThanOrEqual(45);
    expect(falseAlarms.length).toBeLessThanOrEqual(5);
  },
);

it("drafts gold that is nearer the truth than any of its voices", () => {
  const { voicesOf } = simulation("draft");
  const totals = new Array(1 + ERROR_RATES.length).fill(0);
  for (const document of documents) {
    const voices = voicesOf(document);
    const draft = draftDocument({ ...document, gold: null, rules: [] }, voices, "unified").document;
    [{ output: draft.gold }, ...voices.map(({ answer }) => answer)].forEach((answer, at) => {
      totals[at] += scoreDocument(document, answer, "unified").valueF1 / documents.length;
    });
  }
  const [drafted, ...alone] = totals;
  expect(drafted).toBeGreaterThan(Math.max(0.98, ...alone));
});
