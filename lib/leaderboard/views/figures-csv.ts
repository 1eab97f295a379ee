import { toCsv } from "../../formats/exports/tables";
import type { Board } from "../rankings/board";
import { boardMetrics, isRare } from "../scores/figures";
import { metricsWithData } from "./columns";
import { snapshotOf, type SnapshotRow } from "./snapshot";
import { describeView, viewOf } from "./view";

type Column = [
  name: string,
  valueOf: (row: SnapshotRow) => string | number | boolean | null | undefined,
];

/**
 * The API's CSV, with unrounded figures. Programs read it, so its columns keep their names and
 * places, and those that a view adds come last.
 */
export function figuresCsv(board: Board): string {
  const snapshot = snapshotOf(board);
  const { benchmark, standings } = board;
  const metrics = boardMetrics(standings.version?.rulebook ?? benchmark.rulebook);
  metrics.push(...metricsWithData(board).filter(isRare));
  const view = describeView(viewOf(snapshot));
  const plain = (names: (keyof SnapshotRow["entry"])[]) =>
    names.map((name): Column => [name, ({ entry }) => entry[name] as string]);
  const columns: Column[] = [
    ...plain([
      "rank",
      "publishedRank",
      "system",
      "organisation",
      "category",
      "standing",
      ...metrics,
    ]),
    ...plain(["attempted", "documents", "exact", "submissionId"]),
    ["intervalLow", ({ entry }) => entry.interval?.[0]],
    ["intervalHigh", ({ entry }) => entry.interval?.[1]],
    ["rankLow", ({ entry }) => entry.rankRange?.[0]],
    ["rankHigh", ({ entry }) => entry.rankRange?.[1]],
    ["signature", ({ entry }) => entry.submissionId && standings.version!.signature],
    ["view", () => view],
    ...plain(["organisationVerified", "repeats"]),
  ];
  const added: Column[] = [
    ...snapshot.groups.map(({ tag }, at): Column => [
      tag!,
      ({ groups }) => (groups[at]?.attempted === 0 ? null : groups[at]?.score),
    ]),
    ...plain(snapshot.metrics.filter((name) => !metrics.includes(name))),
    ...snapshot.confidence.map((name, at): Column => [name, (row) => row.confidence![at]?.value]),
  ];
  if (board.query.columns.length) columns.push(...added);
  if (snapshot.openQuestions)
    columns.push(
      ["possibleLow", ({ entry }) => entry.possible?.[0]],
      ["possibleHigh", ({ entry }) => entry.possible?.[1]],
    );
  if (snapshot.places.some(({ row }) => row?.entry.estimatedShare))
    columns.push(...plain(["estimatedShare"]));
  const rows = snapshot.places
    .filter(({ listed }) => listed)
    .map(({ row }) => columns.map(([, valueOf]) => valueOf(row!)));
  return toCsv([columns.map(([name]) => name), ...rows]);
}
