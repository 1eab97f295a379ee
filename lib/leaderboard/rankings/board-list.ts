import { listedBenchmarks } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { officialFirst, publicBoard, STARTER } from "../../benchmarks/published/boards";
import { untilNextWrite } from "../../runtime/fleeting";
import { db } from "../../store/client";
import type { Prisma } from "../../store/generated/client";

const STARTER_PURPOSE = "Made-up documents and a sample file, for trying an upload.";

/**
 * The benchmarks that a viewer may see, in a line each: the official ones, the flagship first, and
 * then the others.
 */
export function listBoards(viewer: Viewer) {
  const where = listedBenchmarks(viewer);
  return untilNextWrite(["boards", where], () => readBoards(where));
}

async function readBoards(where: Prisma.BenchmarkWhereInput) {
  const benchmarks = await db().benchmark.findMany({
    where,
    select: {
      slug: true,
      name: true,
      description: true,
      visibility: true,
      _count: { select: { versions: true } },
    },
    orderBy: { name: "asc" },
  });
  return officialFirst(benchmarks).map(({ slug, name, description, visibility, _count }) => ({
    slug,
    name,
    shortName: publicBoard(slug)?.shortName ?? name,
    hint: publicBoard(slug)?.hint,
    purpose: publicBoard(slug)?.purpose ?? (slug === STARTER ? STARTER_PURPOSE : description),
    isOfficial: !!publicBoard(slug),
    isPublic: visibility === "public",
    takesRuns: _count.versions > 0,
  }));
}

export type ListedBoard = Awaited<ReturnType<typeof listBoards>>[number];

/** The board whose ranking is the home page. */
export const flagshipOf = (boards: ListedBoard[]) =>
  boards.find(({ isOfficial, isPublic }) => isOfficial && isPublic);
