import { notFound } from "next/navigation";
import { asVisitor, page } from "@/app/_lib/page";
import { currentSite } from "@/app/_lib/site";
import { loadBoard } from "@/app/benchmarks/[slug]/load";
import { linksOf } from "@/components/board/links";
import { EMBEDDED_ROWS } from "@/components/embed/embed-menu";
import { Embedded } from "@/components/embed/embedded";
import { withQuery } from "@/components/ui/url";
import { EMBED_PARTS } from "@/lib/runtime/embedding";
import { snapshotOf } from "@/lib/leaderboard/views/snapshot";
import { viewOf } from "@/lib/leaderboard/views/view";

export const metadata = { title: "An embedded ranking", robots: { index: false } };

export default page(async ({ viewer, params, query }) => {
  const part = EMBED_PARTS.find((each) => each === params.part) ?? notFound();
  const { props } = await loadBoard({
    viewer: asVisitor(viewer),
    params,
    // An article's column has room for the score and the price.
    query: { limit: String(EMBEDDED_ROWS), columns: "costPerPage", ...query },
  });
  const snapshot = snapshotOf(props.board);
  return (
    <Embedded
      part={part}
      view={viewOf(snapshot)}
      links={linksOf(snapshot, props.query.version)}
      href={withQuery(props.here.path, query, { limit: null })}
      siteName={(await currentSite()).name}
    />
  );
});
