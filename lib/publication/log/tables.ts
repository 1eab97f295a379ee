import { publicBoard } from "../../benchmarks/published/boards";
import { tableUpdatesOf } from "../../benchmarks/table-updates";
import { plural } from "../../display";
import type { Boards, LogEvent } from "./types";
import { sentences, someOf } from "./words";

export async function tableEvents(boards: Boards): Promise<LogEvent[]> {
  const updates = await tableUpdatesOf({ id: { in: [...boards.keys()] } });
  return updates.map((update) => {
    const { id, benchmarkId, source, systems, added, changed, removed, moves, createdAt } = update;
    const benchmark = boards.get(benchmarkId)!;
    const isUpdate = added.length + changed + removed > 0;
    const official = publicBoard(benchmark.slug);
    const published = official?.reported.published ?? "";
    const isAsPublished = Number(new Date(published)) === Number(createdAt);
    return {
      id: `table-${id}`,
      kind: "table",
      at: createdAt,
      month: isAsPublished && published.length === 7 ? published : undefined,
      benchmark,
      title: isUpdate
        ? `The table of ${benchmark.name} was updated`
        : `The table of ${benchmark.name} was added`,
      path: `/benchmarks/${benchmark.slug}`,
      describe: () =>
        sentences(
          !isUpdate && `It lists ${plural(systems, "system")}, counting any that it does not rank.`,
          added.length && `New: ${someOf(added)}.`,
          changed && `The figures of ${plural(changed, "system")} changed.`,
          ...moves,
          removed && `${plural(removed, "system")} left it.`,
          `The figures are from ${source}.`,
          official?.interest,
        ),
    };
  });
}
