import { listedBenchmarks } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { officialFirst, publicBoard, STARTER } from "../../benchmarks/published/boards";
import { db } from "../../store/client";

const STARTER_PURPOSE = "Made-up documents and a sample file, for trying an upload.";

/**
 * The benchmarks that a viewer may see, in a line each: the official ones, the flagship first, and
 * then the others.
 */
export async function listBoards(viewer: Viewer) {
  const benchmarks = await db().benchmark.findMany({
    where: listedBenchmarks(viewer),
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
