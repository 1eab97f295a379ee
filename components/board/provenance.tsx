import { publicBoard, sourceLink } from "@/lib/benchmarks/published/boards";
import { plural } from "@/lib/display";
import type { Board } from "@/lib/leaderboard/rankings/board";
import type { Standing } from "@/lib/leaderboard/rankings/entries";

export function Source({ source, brief }: { source: string; brief?: boolean }) {
  const link = sourceLink(source);
  return link ? (
    <a href={link} title={source}>
      {brief ? "source" : source}
    </a>
  ) : (
    source
  );
}

/** What a board is for, and where its figures come from. */
export function Provenance({ board: { benchmark, ranked, standings } }: { board: Board }) {
  const official = publicBoard(benchmark.slug);
  const sourceOf = (standing: Standing) =>
    ranked.find((entry) => entry.standing === standing)?.source;
  const isAll = (standing: Standing) => ranked.every((entry) => entry.standing === standing);
  const reported = sourceOf("reported");
  const published = sourceOf("published");
  const purpose = official?.purpose ?? `${plural(standings.catalog.documents.length, "document")}.`;
  return (
    <p>
      {ranked.length > 0 && `${plural(ranked.length, "system")} on `}
      {purpose}{" "}
      {published && (
        <>
          {isAll("published") ? "Scored" : "Some are scored"} here from published outputs (
          <Source source={published} brief />
          ).{" "}
        </>
      )}
      {reported && (
        <>
          {isAll("reported") ? "Figures" : "Some figures are"} as reported
          {official && ` by ${official.publisher}`} (<Source source={reported} brief />
          ).{" "}
        </>
      )}
      {official?.interest}
    </p>
  );
}
