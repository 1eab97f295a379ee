import { Download } from "lucide-react";
import { metadataOf, page } from "@/app/_lib/page";
import { ChartCard } from "@/components/board/chart-panel";
import { linksOf } from "@/components/board/links";
import { CitedRanking } from "@/components/cite/cited-ranking";
import { References } from "@/components/cite/references";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { withQuery } from "@/components/ui/url";
import { archivedRuns } from "@/lib/citations/contents";
import { readCitation } from "@/lib/citations/read";
import { describeCitation, titleOf } from "@/lib/citations/reference";
import type { CitedSnapshot } from "@/lib/citations/types";
import { day, minute } from "@/lib/display";
import { axisOf, valueOf } from "@/lib/formats/names/tags";
import { viewOf } from "@/lib/leaderboard/views/view";

const CONCEALED = {
  rounded: "so its figures are now rounded, and its ground truth and outputs are not given out.",
  withheld: "and this view would tell too much of them, so its figures are no longer shown.",
};

function todayHref(citation: CitedSnapshot): string {
  const { benchmark, tags, mix, untimed, paper, unranked, filter, concealed } = citation;
  const { groups, metrics, confidence, sorting } = citation;
  const path = `/benchmarks/${benchmark.slug}`;
  if (concealed === "withheld") return path;
  const axes = new Set(groups.flatMap(({ tag }) => (tag ? `by:${axisOf(tag)}` : [])));
  return withQuery(path, filter, {
    columns: [...axes, ...metrics, ...confidence].join(","),
    sort: sorting?.by,
    dir: sorting?.dir,
    tag: tags,
    mix: mix.map(({ tag, weight }) => `${valueOf(tag)}:${weight}`).join(","),
    untimed: untimed || null,
    unranked: unranked || null,
    table: paper ? "paper" : null,
  });
}

export const generateMetadata = metadataOf(async ({ viewer, params }) => {
  const citation = await readCitation(viewer, params.id);
  return {
    title: `${titleOf(citation)} (${day(citation.createdAt)})`,
    description: describeCitation(citation),
    picture: `/cite/${citation.id}/preview.png`,
    isPrivate: citation.benchmark.visibility !== "public",
  };
});

export default page(async ({ viewer, params }) => {
  const citation = await readCitation(viewer, params.id);
  const { id, createdAt, concealed } = citation;
  const view = viewOf(citation);
  const links = linksOf(citation, citation.version?.number);
  const actions = (
    <>
      <Link href={todayHref(citation)} className="button">
        Today&apos;s ranking
      </Link>
      <a href={`/api/v1/citations/${id}/archive.zip`} download className="button">
        <Download aria-hidden className="size-3.5" />
        Download zip
      </a>
    </>
  );
  return (
    <>
      <PageHeader title={titleOf(citation)} above="Cited ranking" actions={actions}>
        <p>
          Frozen on <time dateTime={createdAt.toISOString()}>{minute(createdAt)} UTC</time>. Later
          runs and versions do not change it.{" "}
          {archivedRuns(citation).length > 0 &&
            "The zip has the ground truth, each document's figures and the outputs that may be shared."}
        </p>
      </PageHeader>
      {concealed && (
        <Notice tone="warn">
          The benchmark&apos;s answers have been hidden since, {CONCEALED[concealed]}
        </Notice>
      )}
      <References citation={citation} />
      {concealed !== "withheld" && <CitedRanking view={view} links={links} />}
      <ChartCard
        view={view}
        board={links.board}
        title={`${view.title}, frozen on ${day(createdAt)}`}
      />
    </>
  );
});
