import { metadataOf, page, type PageContext } from "@/app/_lib/page";
import { describeRanking } from "../../metadata";
import { rankingPage } from "../../ranking";

/** This is another address for the ranking of one domain. */
function inDomain({ query, ...context }: PageContext): PageContext {
  const tag = [query.tag ?? [], `domain:${decodeURIComponent(context.params.domain)}`].flat();
  return { ...context, query: { ...query, tag } };
}

export const generateMetadata = metadataOf((context) => describeRanking(inDomain(context)));

export default page((context) => rankingPage(inDomain(context)));
