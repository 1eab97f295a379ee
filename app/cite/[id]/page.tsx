import { Download } from "lucide-react";
import { metadataOf, page } from "@/app/_lib/page";
import { CitedChart } from "@/components/cite/cited-chart";
import { CitedRanking } from "@/components/cite/cited-ranking";
import { References } from "@/components/cite/references";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { withQuery } from "@/components/ui/url";
import { archivedRuns } from "@/lib/citations/contents";
import { listedPlaces, readCitation } from "@/lib/citations/read";
import { describeCitation, titleOf } from "@/lib/citations/reference";
import type { Citation } from "@/lib/citations/types";
import { day, minute, plural } from "@/lib/display";
import { valueOf } from "@/lib/formats/tags";

const CONCEALED = {
  rounded: "so its figures are now rounded, and its ground truth and outputs are not given out.",
  withheld: "and this view would tell too much of them, so its figures are no longer shown.",
};

function todayHref(citation: Citation): string {
  const { benchmark, tags, mix, untimed, paper, unranked, filter, concealed } = citation;
  const path = `/benchmarks/${benchmark.slug}`;
  if (concealed === "withheld") return path;
  return withQuery(path, filter, {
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
  };
});

export default page(async ({ viewer, params }) => {
  const citation = await readCitation(viewer, params.id);
  const { id, createdAt, concealed } = citation;
  const withdrawn = listedPlaces(citation).filter(({ row }) => !row).length;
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
      {withdrawn > 0 && (
        <Notice tone="warn">
          {plural(withdrawn, "entry has", "entries have")} been withdrawn since. Only the rank and
          the score remain, so that the other ranks still stand.
        </Notice>
      )}
      <References citation={citation} />
      {concealed !== "withheld" && <CitedRanking citation={citation} />}
      <CitedChart citation={citation} />
    </>
  );
});
