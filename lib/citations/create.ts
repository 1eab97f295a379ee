import type { z } from "zod";
import { findBenchmark, notFound } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { digestOf } from "../digest";
import { UserError } from "../errors";
import { readBoard } from "../leaderboard/rankings/board";
import { boardQuerySchema } from "../leaderboard/rankings/query";
import { db } from "../store/client";
import { citedRankingFormat, citedRowFormat } from "../store/formats";
import type { Prisma } from "../store/generated/client";
import { jsonBytes } from "../store/packing";
import { snapshotOf, type Snapshot } from "../leaderboard/views/snapshot";

const MAX_ENTRIES = 200;

/** A citation holds no buyer's budget. */
export const citeQuerySchema = boardQuerySchema.omit({
  budget: true,
  volume: true,
});

async function limitNewCitations(viewer: Viewer): Promise<void> {
  await limitRate("new citations", viewer);
  // Addresses are easy to come by, so visitors also share one allowance.
  if (!viewer.account) await limitRate("new citations without signing in", "everyone");
}

/** A run's row is stored apart from the ranking, so that it goes when the run does. */
function split(snapshot: Snapshot) {
  const runs = snapshot.places.flatMap(({ row }, place) => {
    const { submissionId } = row!.entry;
    return submissionId ? { place, submissionId, row: row! } : [];
  });
  const places = snapshot.places.map((place) =>
    place.row!.entry.submissionId ? { ...place, row: undefined } : place,
  );
  const frozen = { ...snapshot, benchmark: undefined, places };
  return { frozen, runs };
}

/** Freezes a public board's view, unless it is frozen already, and returns the citation's id. */
export async function createCitation(
  viewer: Viewer,
  slug: string,
  asked: z.output<typeof citeQuerySchema>,
) {
  const { id: benchmarkId, visibility } = await findBenchmark(viewer, slug);
  if (visibility !== "public") throw notFound("public benchmark");
  const query = { ...asked, budget: null, volume: null, offset: 0, limit: MAX_ENTRIES };
  await limitRate("requests to cite", viewer);
  const board = await readBoard(viewer, slug, query);
  if (!board.shown.length)
    throw new UserError("conflict", "This view ranks no system, so there is nothing to cite.");

  const { frozen, runs } = split(snapshotOf(board));
  const id = digestOf([benchmarkId, jsonBytes({ frozen, runs })]).slice(0, 16);
  if (await db().citation.count({ where: { id } })) return id;
  await limitNewCitations(viewer);
  const data = runs.map(({ row, ...run }) => ({
    ...run,
    citationId: id,
    frozen: citedRowFormat.pack(row),
  }));
  await db()
    .$transaction(async (tx) => {
      await tx.citation.createMany({
        data: { id, benchmarkId, frozen: citedRankingFormat.pack(frozen) },
        skipDuplicates: true,
      });
      await tx.citedRun.createMany({ data, skipDuplicates: true });
    })
    .catch((error: Prisma.PrismaClientKnownRequestError) => {
      const wasDeleted = error.code === "P2003";
      throw wasDeleted
        ? new UserError("conflict", "The ranking has just changed. Try again.")
        : error;
    });
  return id;
}
