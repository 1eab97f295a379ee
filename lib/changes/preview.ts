import { plural } from "../display";
import { sum } from "../stats/sample";
import { db } from "../store/client";
import { effectsOf } from "./effects";
import { previewTable } from "./preview-table";
import { MAX_EXAMPLES } from "./revise-documents";
import type { Revised } from "./tasks/revise-document";
import type { PlannedVersion, Planning, Preview, Revision } from "./types";

const MAX_LINES = 200;

const { compare } = new Intl.Collator("en", { numeric: true });

const inReadingOrder = <T extends { document: string; path: string }>(lines: T[]) =>
  lines
    .sort((a, b) => compare(a.document, b.document) || compare(a.path, b.path))
    .slice(0, MAX_LINES);

interface Outcome {
  version: PlannedVersion | undefined;
  revised: Revised[];
  ranking: Preview["ranking"];
}

export async function previewOf(
  planning: Planning,
  revision: Revision,
  { version, revised, ranking }: Outcome,
): Promise<Preview> {
  const decisions = revised.flatMap(({ taken }) => taken);
  const lost = sum(revised.map(({ lostDecisions }) => lostDecisions));
  const waiting = revised.filter(({ waits }) => waits).length;
  const table = revision.table && (await previewTable(planning.benchmark, revision.table));
  const amends = !!version?.amended && !planning.version?.amended;
  const reported =
    amends && (await db().reportedResult.count({ where: { benchmarkId: planning.benchmark.id } }));
  const warnings = [
    ...(revision.warnings ?? []),
    ...revised.flatMap((each) => each.warnings).slice(0, MAX_LINES),
    lost > 0 &&
      `${plural(lost, "decision is", "decisions are")} dropped, because this changes what was decided on.`,
    waiting > 0 &&
      `${plural(waiting, "drafted document waits", "drafted documents wait")} until all its questions are settled.`,
    !!reported &&
      `The reported figures of ${plural(reported, "system")} will no longer be ranked, because they were measured on the benchmark as it was published.`,
    table?.warning,
  ];
  const taking = { text: `take in ${plural(decisions.length, "decision")}`, isGrave: false };
  const changes = version?.changes ?? [];
  return {
    title: revision.note,
    effects: [
      ...(decisions.length ? [taking] : []),
      ...effectsOf(planning, revision, version?.written ?? []),
    ],
    warnings: warnings.filter((each) => typeof each === "string"),
    changes: changes.slice(0, MAX_LINES),
    changeCount: changes.length,
    decisionCount: decisions.length,
    decisions: inReadingOrder(decisions),
    leftOut: inReadingOrder(revised.flatMap(({ leftOut }) => leftOut)),
    ranking,
    examples: revised.flatMap(({ examples }) => examples).slice(0, MAX_EXAMPLES),
    files: revision.files,
    table: table?.rows,
  };
}
