import { digestOf } from "../../digest";
import { hasNoFields } from "../../formats/benchmark/schema";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { lintDocument, type LintContext } from "../../gold/lint";
import type { Json } from "../../json/value";
import { branchesOfType, propertiesOf, rootBranches, type Branch } from "../../scoring";
import { documentFormat, findingsFormat } from "../../store/formats";
import { jsonBytes } from "../../store/packing";
import type { Spool } from "../../store/spool";

const MAX_KEYS_COUNTED = 10_000;

/** A schema's breadth: its leaves, with references followed. */
export function countKeys(schema: Json): number {
  if (hasNoFields(schema)) return 0;
  let keys = 0;
  const visit = (branches: Branch[]) => {
    const lists = branchesOfType(branches, "array");
    const children = lists.length
      ? [lists.flatMap((list) => list.items())]
      : [...propertiesOf(branches).values()];
    if (!children.length) keys++;
    for (const child of children) if (keys < MAX_KEYS_COUNTED) visit(child);
  };
  visit(rootBranches(schema));
  return keys;
}

function longestList(value: Json): number {
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce<number>(
    (most, child) => Math.max(most, longestList(child)),
    Array.isArray(value) ? value.length : 0,
  );
}

export const spoolByContent = (spool: Spool, bytes: Uint8Array) =>
  spool.add(`gold/${digestOf([bytes])}`, bytes);

/** The parts of a document's row that follow from its content. */
export function describeDocument(document: BenchmarkDocument, context: LintContext, spool: Spool) {
  return {
    hasGold: document.gold !== null,
    schemaKeys: countKeys(document.schema),
    longestList: longestList(document.gold),
    contentKey: spoolByContent(spool, documentFormat.bytes(document)),
    schemaKey: spoolByContent(spool, jsonBytes(document.schema)),
    findings: findingsFormat.pack(lintDocument(document, context)),
  };
}
