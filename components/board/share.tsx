import { CiteButton } from "@/components/cite/cite-button";
import { EmbedMenu } from "@/components/embed/embed-menu";
import { withQuery } from "@/components/ui/url";
import { ExportMenu } from "./filters";
import type { BoardProps } from "./props";

/** The ways to take a view away. */
export function Share(props: BoardProps) {
  const { board, here } = props;
  const { benchmark, slice } = board;
  const exported = withQuery(`/api/v1/benchmarks/${benchmark.slug}/leaderboard`, here.query, {
    tag: slice.tags,
    offset: null,
    limit: 1000,
    format: null,
    layout: "page",
  });
  return (
    <>
      <ExportMenu name={benchmark.slug} href={exported} benchmark={benchmark} />
      {benchmark.visibility === "public" && board.matching.length > 0 && (
        <CiteButton slug={benchmark.slug} view={withQuery("", here.query, { tag: slice.tags })} />
      )}
      <EmbedMenu {...props} />
    </>
  );
}
