import { visibleSystems } from "../../accounts/access";
import { VISITOR } from "../../accounts/viewer";
import { db } from "../../store/client";
import type { Boards, LogEvent } from "./types";

/** Each is told once, under one of the boards that rank its system. */
export async function correctionEvents(boards: Boards): Promise<LogEvent[]> {
  const benchmarkId = { in: [...boards.keys()] };
  const first = {
    select: { benchmarkId: true },
    orderBy: { benchmarkId: "asc" },
    take: 1,
  } as const;
  const corrections = await db().correction.findMany({
    where: { OR: [{ otherId: null }, { other: visibleSystems(VISITOR) }] },
    include: {
      system: {
        include: {
          reported: { ...first, where: { benchmarkId } },
          submissions: { ...first, where: { benchmarkId, visibility: "public" } },
        },
      },
    },
  });
  return corrections.flatMap(({ id, system, title, text, createdAt }): LogEvent[] => {
    const shown = system.reported[0] ?? system.submissions[0];
    if (!shown) return [];
    return [
      {
        id: `correction-${id}`,
        kind: "correction",
        at: createdAt,
        benchmark: boards.get(shown.benchmarkId)!,
        title,
        path: `/systems/${system.slug}`,
        describe: () => text,
      },
    ];
  });
}
