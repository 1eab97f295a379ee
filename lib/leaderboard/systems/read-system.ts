import { z } from "zod";
import { can, notFound, visibleBenchmarks, visibleSubmissions } from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import { isVerifiedName } from "../../accounts/teams/name";
import type { Viewer } from "../../accounts/viewer";
import { findProduct } from "../../benchmarks/products/find";
import { officialFirst } from "../../benchmarks/published/boards";
import { db } from "../../store/client";
import type { Benchmark, System } from "../../store/generated/client";
import { pagingSchema, tableParam } from "../scores/query";
import { placesOn, type Place } from "./place";

const MAX_BOARDS = 30;

export const systemQuerySchema = pagingSchema(25).extend({
  board: z.string().optional().describe("A benchmark's slug. By default, the system's first."),
  table: tableParam,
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

function boardsOf(viewer: Viewer, { id: systemId }: System) {
  const hasIt = [
    { reported: { some: { systemId } } },
    { submissions: { some: { systemId, ...visibleSubmissions(viewer) } } },
  ];
  return db().benchmark.findMany({ where: { AND: [visibleBenchmarks(viewer), { OR: hasIt }] } });
}

/** One configuration on one board. `place` is missing while none of its runs there is scored. */
export interface Appearance {
  configuration: System;
  benchmark: Benchmark;
  place: Place | undefined;
}

/** A tuned configuration comes after the others, as it does not stand for its product. */
function bestFirst(a: Appearance, b: Appearance): number {
  const keysOf = ({ place }: Appearance) => [
    Number(!place?.isOpening),
    Number(!!place?.entry.tuned),
    (place?.isOnBoard && place.rank) || Number.MAX_SAFE_INTEGER,
  ];
  const others = keysOf(b);
  return keysOf(a).reduce((order, key, at) => order || key - others[at]!, 0);
}

/**
 * A product's configurations on the boards that the viewer may see, official boards first and on
 * each the best first. One is in view: the one that the address names, where it is on `board`.
 */
export async function readSystem(
  viewer: Viewer,
  slug: string,
  board?: string,
  table?: Place["table"],
) {
  const { product, named } = await findProduct(viewer, slug);
  await limitRate("costly requests", viewer);
  const pairs = await Promise.all(
    product.systems.map(async (configuration) =>
      (await boardsOf(viewer, configuration)).map((benchmark) => ({ configuration, benchmark })),
    ),
  );
  const byName = pairs.flat().sort((a, b) => a.benchmark.name.localeCompare(b.benchmark.name));
  const slugs = officialFirst(byName.map(({ benchmark }) => benchmark)).map((each) => each.slug);
  const shown = [...new Set(slugs)].filter((each, at) => at < MAX_BOARDS || each === board);
  const placed = await Promise.all(
    byName
      .filter(({ benchmark }) => shown.includes(benchmark.slug))
      .map(async (pair): Promise<Appearance[]> => {
        const places = await placesOn(viewer, pair.configuration, pair.benchmark);
        return (places.length ? places : [undefined]).map((place) => ({ ...pair, place }));
      }),
  );
  const boardAt = ({ benchmark }: Appearance) => shown.indexOf(benchmark.slug);
  const appearances = placed.flat().sort((a, b) => boardAt(a) - boardAt(b) || bestFirst(a, b));

  const isNamed = ({ configuration }: Appearance) => configuration.id === named?.id;
  const bestOf = (some: Appearance[]) => some.find(isNamed) ?? some[0];
  const on = (each?: string) => appearances.filter(({ benchmark }) => benchmark.slug === each);
  const inTable = on(board).filter(({ place }) => table && place?.table === table);
  const inView = bestOf(inTable) ?? bestOf(on(board)) ?? bestOf(appearances);
  if (!inView) throw notFound("system");
  const system = await profileOf(viewer, inView.configuration);
  return {
    // What an account's own system leaves open, its runs may say.
    product: product.isClaimed
      ? { ...product, maker: system.organisation, kind: system.kind, link: system.link }
      : product,
    system,
    recorded: product,
    isOwner: can.editSystem(viewer, inView.configuration),
    appearances,
    /** One configuration for each board. */
    boards: shown.map((each) => bestOf(on(each))!),
    ...inView,
  };
}

export type SystemView = Awaited<ReturnType<typeof readSystem>>;
