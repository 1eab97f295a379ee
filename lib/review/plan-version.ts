import { copyDocuments } from "../benchmarks/add-version";
import { rewriteDocument } from "../benchmarks/rewrite-document";
import { runTask } from "../benchmarks/run-task";
import type { PreparedDocument } from "../benchmarks/tasks/prepare-benchmark";
import type { VersionInfo } from "../benchmarks/versions";
import { digestOf } from "../formats/benchmark/read";
import { formatPath } from "../json/path";
import { readValue } from "../store/chunks";
import { db } from "../store/client";
import { disputeOf, touchedCells, type ReviewCell } from "./cells";
import { describeEdits, describeOverlap } from "./describe";
import { settle, type Settled } from "./settle";

export interface CellLine {
  /** The flag under which the queue lists the cell. */
  flag: string;
  document: string;
  path: string;
}

/** The next version, as the decisions now stand. */
export interface VersionPlan {
  documents: PreparedDocument[];
  /** The names of those that change. */
  revised: string[];
  changes: (CellLine & { before: string; decision: string; by: string })[];
  heldBack: (CellLine & { reason: string; queue: "disputed" | "all" })[];
  drafts: { document: string; joins: boolean }[];
  /** The flags that the version settles. */
  applied: string[];
}

const lineOf = (cell: ReviewCell): CellLine => ({
  flag: cell.flags[0].id,
  document: cell.document,
  path: disputeOf(cell).path,
});

const { compare } = new Intl.Collator("en", { numeric: true });
const inReadingOrder = (a: CellLine, b: CellLine) =>
  compare(a.document, b.document) || compare(a.path, b.path);

const flagIdsOf = ({ cells }: Settled) => cells.flatMap(({ flags }) => flags.map(({ id }) => id));

function findHeldBack({ disputed, overlaps }: ReturnType<typeof settle>): VersionPlan["heldBack"] {
  return disputed.map((cell) => ({
    ...lineOf(cell),
    queue: "disputed",
    reason: describeOverlap(cell, overlaps) ?? "Its reviewers disagree.",
  }));
}

/** A preview stores nothing; with `store`, the changed documents' content is written. */
export async function planVersion(version: VersionInfo, { store = false } = {}) {
  const benchmark = await db().benchmark.findUniqueOrThrow({ where: { id: version.benchmarkId } });
  const cells = await touchedCells(version);
  const settlement = settle(cells);
  const drafts = await db().document.findMany({
    where: { versionId: version.id, draftKey: { not: null } },
    select: { name: true, draftKey: true },
  });
  const plan: VersionPlan = {
    documents: await copyDocuments(version),
    revised: [],
    changes: [],
    heldBack: findHeldBack(settlement),
    drafts: [],
    applied: [],
  };

  async function revise(document: PreparedDocument, own: Settled[], draftKey?: string | null) {
    return rewriteDocument(benchmark, document, async (target, storeValues) => {
      const { row, values, refusals, before } = await runTask("editGold", {
        content: await readValue(draftKey ?? document.contentKey),
        rulebook: version.rulebook,
        decisions: own.map(({ edits }) => edits),
        // A buyer's schema often requires a field that some of their documents lack.
        checksSchema: !benchmark.ownerId,
        ...target,
      });
      for (const [at, reason] of refusals)
        plan.heldBack.push({ ...lineOf(own[at]!.cells[0]!), reason, queue: "all" });
      if (draftKey ? refusals.size : row.contentKey === document.contentKey) return;
      if (store) await storeValues(values);
      Object.assign(document, row);
      plan.revised.push(document.name);
      for (const [at, settled] of own.entries()) {
        const [{ kind, segments, by }] = settled.edits;
        // A dismissed record changes nothing, and its flag stays so that agreement does not raise
        // it again.
        if (refusals.has(at) || kind === "dismiss") continue;
        plan.applied.push(...flagIdsOf(settled));
        plan.changes.push({
          ...lineOf(settled.cells[0]!),
          path: formatPath(segments),
          before: before[at]!,
          decision: describeEdits(settled.edits),
          by,
        });
      }
    });
  }

  for (const document of plan.documents) {
    const { name } = document;
    const own = settlement.settled.filter((each) => each.cells[0]!.document === name);
    const draftKey = drafts.find((draft) => draft.name === name)?.draftKey;
    if (!draftKey) {
      if (own.length) await revise(document, own);
      continue;
    }
    const flags = await db().flag.count({ where: { versionId: version.id, document: name } });
    if (own.flatMap(flagIdsOf).length === flags) await revise(document, own, draftKey);
    plan.drafts.push({ document: name, joins: plan.revised.includes(name) });
  }

  plan.changes.sort(inReadingOrder);
  plan.heldBack.sort(inReadingOrder);
  // A content key covers the values, the evidence and who verified them.
  const digest = digestOf([version.id, ...plan.documents.map(({ contentKey }) => contentKey)]);
  return { ...plan, cells, digest };
}
