import { isUserError } from "../../errors";
import { stringifyJson } from "../../json/value";
import {
  SchemaError,
  settleConventions,
  signsIn,
  withConventions,
  type Convention,
  type DateOrder,
  type Sign,
} from "../../scoring";
import { sum } from "../../stats/sample";
import type { BenchmarkEntry, ReadDocument } from "./types";

/** Documents are kept from the first reading up to this many bytes, so as not to be parsed twice. */
const KEPT_BYTES = 32 << 20;

function withPickedOrder(convention: Convention, order: DateOrder | undefined): Convention {
  const isOpen = !["stated", "description"].includes(convention.source);
  if (!order || !isOpen || convention.topic !== "dateOrder") return convention;
  const { field, topic } = convention;
  return { field, topic, value: order, source: "stated", isNew: true };
}

/** A document's schema, with nothing in it that was learnt from the ground truth. */
export const declaredSchemaOf = (entry: BenchmarkEntry) =>
  entry.declaredSchema ? entry.declaredSchema() : entry.read(entry.source()).schema;

/**
 * Entries whose schemas state each field's conventions. These are settled from all the ground
 * truth, when the first document is read.
 */
export function withSettledConventions(entries: BenchmarkEntry[], order: DateOrder | undefined) {
  const kept = new Map<BenchmarkEntry, ReadDocument>();
  let keptBytes = 0;
  let settled: Convention[] | undefined;

  function signsOf(entry: BenchmarkEntry): Sign[] {
    try {
      const source = entry.source();
      const document = entry.read(source);
      keptBytes += sum(source.map((bytes) => bytes.length));
      if (keptBytes <= KEPT_BYTES || entries.length === 1) kept.set(entry, document);
      return [...(document.notes?.signs ?? []), ...signsIn(document)];
    } catch (error) {
      // A document's fault is reported when its turn comes.
      if (isUserError(error) || error instanceof SchemaError) return [];
      throw error;
    }
  }

  function read(entry: BenchmarkEntry, source: Buffer[]): ReadDocument {
    settled ??= settleConventions(entries.flatMap(signsOf)).map((each) =>
      withPickedOrder(each, order),
    );
    const document = kept.get(entry) ?? entry.read(source);
    kept.delete(entry);
    const schema = withConventions(document.schema, settled);
    const changes = [
      ...(document.notes?.changes ?? []),
      ...(schema === document.schema ? [] : [stringifyJson(schema)]),
    ];
    return { ...document, schema, notes: { ...document.notes, changes, conventions: settled } };
  }

  return entries.map((entry): BenchmarkEntry => ({
    ...entry,
    read: (source) => read(entry, source),
    declaredSchema: () => declaredSchemaOf(entry),
  }));
}
