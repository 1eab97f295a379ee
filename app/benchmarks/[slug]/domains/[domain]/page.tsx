import { page } from "@/app/_lib/page";
import { benchmarkMetadata } from "../../load";
import { rankingPage } from "../../ranking";

export const generateMetadata = benchmarkMetadata("A domain of ");

/** Another address for the ranking of one domain. */
export default page(({ query, ...context }) => {
  const tag = [query.tag ?? [], `domain:${decodeURIComponent(context.params.domain)}`].flat();
  return rankingPage({ ...context, query: { ...query, tag } });
});
