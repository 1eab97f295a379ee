// The public log is worked out from what is public now, so what is withdrawn leaves it at once.
import pMap from "p-map";
import { z } from "zod";
import { notFound } from "../../accounts/access";
import { officialFirst } from "../../benchmarks/published/boards";
import { db } from "../../store/client";
import { correctionEvents } from "./corrections";
import { runEvents } from "./runs";
import { tableEvents } from "./tables";
import { LOG_KINDS, type LogKind } from "./types";
import { versionEvents } from "./versions";

export const LOG_PAGE = 50;

export const logQuerySchema = z.object({
  board: z.string().max(60).optional(),
  kind: z.enum(Object.keys(LOG_KINDS) as LogKind[]).optional(),
});

type LogQuery = z.output<typeof logQuerySchema> & { offset?: number };

/** Newest first. It takes no viewer, since it is the same for all. */
export async function readLog({ board, kind, offset = 0 }: LogQuery = {}) {
  const all = await db().benchmark.findMany({
    where: { visibility: "public" },
    orderBy: { name: "asc" },
  });
  const chosen = all.filter(({ slug }) => !board || slug === board);
  if (board && !chosen.length) throw notFound("benchmark");
  const boards = new Map(chosen.map((benchmark) => [benchmark.id, benchmark]));
  const found = await Promise.all([
    runEvents(boards),
    tableEvents(boards),
    versionEvents(boards),
    correctionEvents(boards),
  ]);
  const events = found
    .flat()
    .filter((event) => !kind || event.kind === kind)
    .sort((a, b) => Number(b.at) - Number(a.at) || a.id.localeCompare(b.id));
  return {
    boards: officialFirst(all),
    board: board ? chosen[0] : undefined,
    kinds: new Set(found.flat().map((event) => event.kind)),
    total: events.length,
    events: await pMap(
      events.slice(offset, offset + LOG_PAGE),
      async ({ describe, ...event }) => ({ ...event, text: await describe() }),
      { concurrency: 4 },
    ),
  };
}

export type Log = Awaited<ReturnType<typeof readLog>>;
