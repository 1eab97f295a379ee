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

const effect = (isGrave: boolean) => (text: string | false | undefined) =>
  text ? { text, isGrave } : [];

const counted = (verb: string, { length }: unknown[]) =>
  length > 0 && `${verb} ${plural(length, "document")}`;

/** `written` are the documents as they would be, of those that the change touches. */
export function effectsOf(planning: Planning, revision: Revision, written: Row[]): Effect[] {
  const { benchmark, version, isNew } = planning;
  const { details = {}, removed = [], rulebook, judge, timeLimitSeconds, table } = revision;
  const before = new Map(planning.documents.map((each) => [each.name, each]));
  const changed = written.filter(
    (row) => before.has(row.name) && differs(row, before.get(row.name)),
  );
  const isSwapped = ({ name, fileKey }: Row) =>
    !!before.get(name)!.fileKey && before.get(name)!.fileKey !== fileKey;
  const swapped = changed.filter(isSwapped);
  const rest = changed.filter((row) => !isSwapped(row));
  const hadGold = ({ name }: Row) => before.get(name)!.hasGold;
  const givesGold = (row: Row) => row.hasGold && !hadGold(row);
  const closes = details.visibility === "members" && benchmark.visibility === "public";
  const hides = details.hidden && !benchmark.hidden;

  const grave = [
    counted("remove", removed),
    counted("replace or drop the file of", swapped),
    counted(
      "take away the ground truth of",
      changed.filter((row) => !row.hasGold && hadGold(row)),
    ),
    !!version &&
      !!rulebook &&
      rulebook !== version.rulebook &&
      `change the scoring rules to ${rulebook}`,
    hides && "hide its answers for good",
    closes && !isNew && "close it to all but its members",
  ];
  const mild = [
    isNew &&
      `make a ${!policyOf(benchmark).isContest ? "private" : closes ? "members-only" : "public"} benchmark`,
    counted(
      "add",
      written.filter(({ name }) => !before.has(name)),
    ),
    counted("give ground truth to", rest.filter(givesGold)),
    counted(
      "change",
      rest.filter((row) => !givesGold(row) && !(revision.effects && revision.edits?.has(row.name))),
    ),
    !!version &&
      timeLimitSeconds !== undefined &&
      timeLimitSeconds !== version.timeLimitSeconds &&
      "change the time limit",
    !!version && judge !== undefined && judge !== version.judge && "change the judge",
    !isNew &&
      !!details.name &&
      details.name !== benchmark.name &&
      `rename it from “${benchmark.name}” to “${details.name}”`,
    table &&
      (table.results.length
        ? `show the reported figures of ${plural(table.results.length, "system")}`
        : "take away the reported figures"),
  ];
  return [
    ...grave.flatMap(effect(true)),
    ...mild.flatMap(effect(false)),
    ...(revision.effects ?? []),
  ];
}

export const listEffects = (effects: Effect[]) =>
  listed(effects.map(({ text }) => text));
