import { z } from "zod";
import {
  can,
  findSystem,
  notFound,
  visibleBenchmarks,
  visibleSubmissions,
} from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import { isVerifiedName } from "../../accounts/teams/name";
import type { Viewer } from "../../accounts/viewer";
import { officialFirst } from "../../benchmarks/published/boards";
import { db } from "../../store/client";
import type { System } from "../../store/generated/client";
import { pagingSchema } from "../scores/query";
import { placeOn } from "./place";

const MAX_BOARDS = 30;

export const systemQuerySchema = pagingSchema(25).extend({
  board: z.string().optional().describe("A benchmark's slug. By default, the system's first."),
});

/**
 * A system's profile, in which what it leaves open is filled from a run that the viewer may see.
 */
async function profileOf(viewer: Viewer, system: System) {
  const run = await db().submission.findFirst({
    where: { ...visibleSubmissions(viewer), systemId: system.id },
    orderBy: [{ onBoard: "desc" }, { createdAt: "desc" }],
  });
  const organisation = system.organisation || (run?.organisation ?? "");
  return {
    ...system,
    kind: system.kind || (run?.category ?? ""),
    organisation,
    organisationVerified: isVerifiedName(organisation, system),
    link: system.link || (run?.link ?? ""),
  };
}

/**
 * A system on the boards that the viewer may see, official ones first, with one of them in view.
 */
export async function readSystem(viewer: Viewer, slug: string, board?: string) {
  const system = await findSystem(viewer, slug);
  await limitRate("costly requests", viewer);
  const own = { systemId: system.id };
  const byName = await db().benchmark.findMany({
    where: {
      AND: [
        visibleBenchmarks(viewer),
        {
          OR: [
            { reported: { some: own } },
            { submissions: { some: { ...own, ...visibleSubmissions(viewer) } } },
          ],
        },
      ],
    },
    orderBy: { name: "asc" },
  });
  const benchmarks = officialFirst(byName);
  const inView = benchmarks.find((each) => each.slug === board) ?? benchmarks[0];
  if (!inView) throw notFound("system");

  const shown = benchmarks.filter((each, at) => at < MAX_BOARDS || each === inView);
  const boards = await Promise.all(
    shown.map(async (benchmark) => ({
      benchmark,
      place: await placeOn(viewer, system, benchmark),
    })),
  );
  return {
    system: await profileOf(viewer, system),
    isOwner: can.editSystem(viewer, system),
    /** `place` is missing while none of its runs there is scored. */
    boards,
    ...boards.find(({ benchmark }) => benchmark === inView)!,
  };
}

export type SystemView = Awaited<ReturnType<typeof readSystem>>;
