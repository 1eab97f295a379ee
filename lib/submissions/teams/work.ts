import { ownedSubmissions } from "../../accounts/access";
import { findTeam } from "../../accounts/teams/find";
import type { Viewer } from "../../accounts/viewer";
import { db } from "../../store/client";

/** What a team owns, as far as the viewer may see it. */
export async function teamWork(viewer: Viewer, id: string) {
  findTeam(viewer, id);
  const runs = ownedSubmissions(viewer);
  const [systems, benchmarks] = await Promise.all([
    db().system.findMany({
      where: { ownerId: id, submissions: { some: runs } },
      select: { slug: true, name: true, _count: { select: { submissions: { where: runs } } } },
      orderBy: { name: "asc" },
    }),
    db().benchmark.findMany({
      where: { teamId: id },
      select: { slug: true, name: true },
      orderBy: { name: "asc" },
    }),
  ]);
  return { systems, benchmarks };
}
