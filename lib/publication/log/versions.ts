import { cacheOf } from "../../runtime/cache";
import { plural } from "../../display";
import type { ChangeKind } from "../../gold/changes";
import { db } from "../../store/client";
import { changesFormat } from "../../store/formats";
import type { Boards, LogEvent } from "./types";
import { sentences } from "./words";

const GROUND_TRUTH: ChangeKind[] = ["value", "record added", "record removed", "evidence"];

async function readChanges(id: string): Promise<string> {
  const version = await db().version.findUnique({ where: { id }, select: { changes: true } });
  const changes = version ? changesFormat.unpack(version.changes) : [];
  function said(words: string, kinds: ChangeKind[]) {
    const some = changes.filter(({ kind }) => kinds.includes(kind));
    const { size } = new Set(some.map(({ document }) => document));
    return size > 0 && `${words} ${plural(size, "document")}.`;
  }
  // A long list of changes is cut short, and then no longer says what changed in each document.
  const isCut = changes.some(({ kind }) => kind === "more");
  return sentences(
    said("It adds", ["document added"]),
    said("It removes", ["document removed"]),
    isCut && said("It changes", [...GROUND_TRUTH, "schema", "tags", "provenance", "more"]),
    !isCut && said("It corrects the ground truth of", GROUND_TRUTH),
    !isCut && said("It changes the schema or the rules of", ["schema"]),
  );
}

const changesText = cacheOf<string>("changes in the log", 1000);

/** A version is news once its board has switched to it. */
export async function versionEvents(boards: Boards): Promise<LogEvent[]> {
  const versions = await db().version.findMany({
    where: { benchmarkId: { in: [...boards.keys()] }, status: { in: ["live", "retired"] } },
    select: { id: true, benchmarkId: true, number: true, note: true, createdAt: true },
  });
  return versions.map(({ id, benchmarkId, number, note, createdAt }) => {
    const benchmark = boards.get(benchmarkId)!;
    const rescored = number > 1 && "Every run was scored again.";
    return {
      id: `version-${id}`,
      kind: "version",
      at: createdAt,
      benchmark,
      title:
        number > 1
          ? `${benchmark.name} moved to version ${number}`
          : `${benchmark.name} opened for runs`,
      path: `/benchmarks/${benchmark.slug}/about`,
      // What changed would tell of hidden answers.
      describe: async () =>
        benchmark.hidden
          ? sentences("Its answers are hidden.", rescored)
          : sentences(
              note.replace(/\.?$/, "."),
              await changesText([id], () => readChanges(id)),
              rescored,
            ),
    };
  });
}
