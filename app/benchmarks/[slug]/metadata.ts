import type { Description } from "@/app/_lib/metadata";
import { asVisitor, type PageContext } from "@/app/_lib/page";
import { withQuery } from "@/components/ui/url";
import { findBenchmark } from "@/lib/accounts/access";
import { boardPicture, describePicture, sharedView } from "@/lib/publication/pictures/of-ranking";
import { untilNextWrite } from "@/lib/runtime/fleeting";

/** A ranking is described by its leaders. Each slice is a page of its own, however it is sorted. */
export async function describeRanking({
  viewer,
  params,
  query,
}: PageContext): Promise<Description> {
  const { slug, name, visibility } = await findBenchmark(viewer, params.slug);
  if (visibility !== "public") return { title: name, isPrivate: true };
  const view = sharedView(query);
  const draw = () => boardPicture(asVisitor(viewer), slug, view);
  const picture = await untilNextWrite(["picture", slug, view], draw);
  const path = `/benchmarks/${slug}`;
  return {
    title: picture.slice ? `${name}: ${picture.slice}` : name,
    description: describePicture(picture),
    canonical: withQuery(path, { tag: [query.tag ?? []].flat().sort(), version: query.version }),
    picture: withQuery(`${path}/preview.png`, view),
  };
}
