// What a change does to a benchmark, in words.
import { policyOf } from "../accounts/policy";
import type { DocumentInfo } from "../benchmarks/versions";
import { listed, plural } from "../display";
import type { Effect, Planning, Revision } from "./types";

type Row = Pick<
  DocumentInfo,
  "name" | "contentKey" | "fileKey" | "instructionsKey" | "pages" | "hasGold"
>;

export const differs = (a: Row, b: Row | undefined) =>
  a.contentKey !== b?.contentKey ||
  a.fileKey !== b.fileKey ||
  a.instructionsKey !== b.instructionsKey ||
  a.pages !== b.pages;

const toDocuments = (verb: string, { length }: unknown[]) =>
  length ? [`${verb} ${plural(length, "document")}`] : [];

function documentEffects({ documents }: Planning, revision: Revision, written: Row[]) {
  const before = new Map(documents.map((each) => [each.name, each]));
  const added = written.filter(({ name }) => !before.has(name));
  const changed = written.filter(
    (row) => before.has(row.name) && differs(row, before.get(row.name)),
  );
  const was = ({ name }: Row) => before.get(name)!;
  const losesFile = (row: Row) => !!was(row).fileKey && was(row).fileKey !== row.fileKey;
  const losesGold = (row: Row) => !row.hasGold && was(row).hasGold;
  const gainsGold = (row: Row) => row.hasGold && !was(row).hasGold;
  const isToldApart = ({ name }: Row) => !!revision.effects && !!revision.edits?.has(name);
  const withSameFile = changed.filter((row) => !losesFile(row));
  const others = withSameFile.filter((row) => !gainsGold(row) && !isToldApart(row));
  return {
    grave: [
      ...toDocuments("remove", revision.removed ?? []),
      ...toDocuments("replace or drop the file of", changed.filter(losesFile)),
      ...toDocuments("take away the ground truth of", changed.filter(losesGold)),
    ],
    mild: [
      ...toDocuments("add", added),
      ...toDocuments("give ground truth to", withSameFile.filter(gainsGold)),
      ...toDocuments("change", others),
    ],
  };
}

/** `written` are the documents as they would be, of those that the change touches. */
export function effectsOf(planning: Planning, revision: Revision, written: Row[]): Effect[] {
  const { benchmark, version, isNew } = planning;
  const { details = {}, rulebook, judge, timeLimitSeconds, table } = revision;
  const { grave, mild } = documentEffects(planning, revision, written);
  const closes = details.visibility === "members" && benchmark.visibility === "public";

  if (version && rulebook && rulebook !== version.rulebook)
    grave.push(`change the scoring rules to ${rulebook}`);
  if (details.hidden && !benchmark.hidden) grave.push("hide its answers for good");
  if (closes && !isNew) grave.push("close it to all but its members");

  if (isNew) {
    const contest = closes ? "members-only" : "public";
    mild.unshift(`make a ${policyOf(benchmark).isContest ? contest : "private"} benchmark`);
  }
  if (version && timeLimitSeconds !== undefined && timeLimitSeconds !== version.timeLimitSeconds)
    mild.push("change the time limit");
  if (version && judge !== undefined && judge !== version.judge) mild.push("change the judge");
  if (!isNew && details.name && details.name !== benchmark.name)
    mild.push(`rename it from “${benchmark.name}” to “${details.name}”`);
  if (table?.results.length)
    mild.push(`show the reported figures of ${plural(table.results.length, "system")}`);
  else if (table) mild.push("take away the reported figures");

  return [
    ...grave.map((text) => ({ text, isGrave: true })),
    ...[...mild, ...(revision.effects ?? [])].map((text) => ({ text, isGrave: false })),
  ];
}

export const listEffects = (effects: Effect[]) => listed(effects.map(({ text }) => text));
