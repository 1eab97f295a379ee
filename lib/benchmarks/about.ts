import { can, findBenchmark } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { escapeLatex } from "../formats/exports/latex-text";
import { groupByCause } from "../gold/lint";
import type { Finding } from "../gold/lint/findings";
import { siteUrl } from "../runtime/site-url";
import { sum } from "../stats/sample";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { changesFormat, findingsFormat } from "../store/formats";
import { publicBoard, sourceLink } from "./published/boards";
import { HOLDS_BACK } from "./switch-version";
import { inVersion, type VersionInfo } from "./versions";

/**
 * The benchmark's own citation if it gives one as BibTeX, else an entry made from what is known.
 */
export function bibtexOf(benchmark: Benchmark): string {
  if (benchmark.citation?.trimStart().startsWith("@")) return benchmark.citation;
  const official = publicBoard(benchmark.slug);
  const published = official?.paper;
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
        author: official && `{${escapeLatex(official.publisher)}}`,
        year: official
          ? official.reported.published?.slice(0, 4)
          : benchmark.createdAt.getUTCFullYear(),
        url: official
          ? sourceLink(official.reported.source)
          : siteUrl(`/benchmarks/${benchmark.slug}`),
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
        select: { scorings: { where: { status: { in: ["queued", "scoring"] } } } },
      },
    },
  });
  const live = versions.find(({ status }) => status === "live");
  const linted =
    live && seesGold
      ? await db().document.findMany({
          where: inVersion(live),
          select: { findings: true },
          orderBy: { name: "asc" },
        })
      : undefined;
  const spans = await db().document.groupBy({
    by: ["since", "until"],
    where: { benchmarkId: benchmark.id },
    _count: true,
  });
  const sizeOf = (number: number) =>
    sum(
      spans
        .filter(({ since, until }) => since <= number && number < (until ?? Infinity))
        .map(({ _count }) => _count),
    );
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
      documents: sizeOf(version.number),
      waiting: _count.scorings,
      changes: seesGold ? changesFormat.unpack(changes) : [],
    })),
    findings:
      linted && groupByCause(linted.flatMap(({ findings }) => findingsFormat.unpack(findings))),
  };
}

export async function findingsOf(version: VersionInfo, name: string): Promise<Finding[]> {
  const { findings } = await db().document.findFirstOrThrow({
    where: { ...inVersion(version), name },
    select: { findings: true },
  });
  return findingsFormat.unpack(findings);
}
