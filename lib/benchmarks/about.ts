import { can, findBenchmark } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { escapeLatex } from "../formats/exports/latex-text";
import type { Change } from "../gold/changes";
import { groupByCause, type Finding } from "../gold/lint";
import { siteUrl } from "../site-url";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { unpackJson } from "../store/packing";
import { publicBoard } from "./published/boards";
import { HOLDS_BACK } from "./switch-version";

/**
 * The benchmark's own citation if it gives one as BibTeX, else an entry made from what is known.
 */
export function bibtexOf(benchmark: Benchmark): string {
  if (benchmark.citation?.trimStart().startsWith("@")) return benchmark.citation;
  const published = publicBoard(benchmark.slug)?.paper;
  const fields = published
    ? {
        title: published.title,
        author: published.authors.join(" and "),
        year: `20${published.arxiv.slice(0, 2)}`,
        eprint: published.arxiv,
        archivePrefix: "arXiv",
      }
    : {
        title: escapeLatex(benchmark.name),
        year: benchmark.createdAt.getUTCFullYear(),
        url: siteUrl(`/benchmarks/${benchmark.slug}`),
        note: escapeLatex(benchmark.citation ?? ""),
      };
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? `  ${name} = {${value}}` : [],
  );
  return `@misc{extractbench-${benchmark.slug},\n${lines.join(",\n")}\n}`;
}

/**
 * A benchmark's versions and lint findings. What changed and what lint found are gold, so they may
 * be withheld.
 */
export async function aboutBenchmark(viewer: Viewer, slug: string) {
  const benchmark = await findBenchmark(viewer, slug);
  const seesGold = can.seeGold(viewer, benchmark);
  const versions = await db().version.findMany({
    where: { benchmarkId: benchmark.id },
    orderBy: { number: "desc" },
    include: {
      _count: {
        select: { documents: true, scorings: { where: { status: { in: ["queued", "scoring"] } } } },
      },
    },
  });
  const live = versions.find(({ status }) => status === "live");
  const linted =
    live && seesGold
      ? await db().document.findMany({
          where: { versionId: live.id },
          select: { findings: true },
          orderBy: { name: "asc" },
        })
      : undefined;
  const heldBack = await db().scoring.findMany({
    where: { ...HOLDS_BACK, version: { benchmarkId: benchmark.id, status: "pending" } },
    select: { error: true },
  });
  return {
    benchmark,
    /**
     * Runs whose failure keeps the next version from going live. Why they failed is for those who
     * can mend it.
     */
    heldBack: {
      runs: heldBack.length,
      reason: can.administer(viewer) ? heldBack[0]?.error : undefined,
    },
    versions: versions.map(({ changes, note, _count, ...version }) => ({
      ...version,
      note: seesGold ? note : "",
      documents: _count.documents,
      waiting: _count.scorings,
      changes: seesGold ? unpackJson<Change[]>(changes) : [],
    })),
    findings:
      linted && groupByCause(linted.flatMap(({ findings }) => unpackJson<Finding[]>(findings))),
  };
}

export async function findingsOf(versionId: string, name: string): Promise<Finding[]> {
  const { findings } = await db().document.findUniqueOrThrow({
    where: { versionId_name: { versionId, name } },
    select: { findings: true },
  });
  return unpackJson<Finding[]>(findings);
}
