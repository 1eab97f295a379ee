import { BoardCards } from "@/components/benchmark/board-cards";
import { SetUpList } from "@/components/site/set-up-list";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import { listBoards } from "@/lib/leaderboard/rankings/board-list";
import { page } from "./_lib/page";
import { rankingPage } from "./benchmarks/[slug]/ranking";

const TITLE = "Which system extracts documents best?";

export default page(async (context) => {
  const boards = await listBoards(context.viewer);
  const flagship = boards.find(({ isOfficial, isPublic }) => isOfficial && isPublic);
  const notice = can.administer(context.viewer) && <SetUpList boards={boards} />;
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
