import { BoardCards } from "@/components/benchmark/board-cards";
import { SetUpList } from "@/components/site/set-up-list";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import { flagshipOf, listBoards } from "@/lib/leaderboard/rankings/board-list";
import { asVisitor, metadataOf, page } from "./_lib/page";
import { currentSite } from "./_lib/site";
import { describeRanking } from "./benchmarks/[slug]/metadata";
import { rankingPage } from "./benchmarks/[slug]/ranking";

const TITLE = "Which system extracts documents best?";

export const generateMetadata = metadataOf(async ({ viewer, params, query }) => {
  // The layout's template of titles is only for the pages below it.
  const title = `${TITLE} · ${(await currentSite()).name}`;
  const visitor = asVisitor(viewer);
  const slug = flagshipOf(await listBoards(visitor))?.slug;
  if (!slug) return { title };
  const ranking = await describeRanking({ viewer: visitor, params: { ...params, slug }, query });
  return { ...ranking, title, canonical: query.tag ? ranking.canonical : "/" };
});

export default page(async (context) => {
  const boards = await listBoards(context.viewer);
  const flagship = flagshipOf(boards);
  const notice = can.administer(context.viewer) && (
    <SetUpList boards={boards} site={await currentSite()} />
  );
  if (flagship)
    return rankingPage(
      { ...context, params: { ...context.params, slug: flagship.slug } },
      { title: TITLE, notice },
    );
  return (
    <>
      {notice}
      <PageHeader title={TITLE}>Choose a benchmark to see its ranking.</PageHeader>
      <BoardCards boards={boards} />
    </>
  );
});
