import { page } from "@/app/_lib/page";
import { BoardCards } from "@/components/benchmark/board-cards";
import { PageHeader } from "@/components/ui/page-header";
import { listBoards } from "@/lib/leaderboard/rankings/board-list";

export const metadata = { title: "Submit a run" };

export default page(async ({ viewer }) => {
  const boards = await listBoards(viewer);
  return (
    <>
      <PageHeader title="Submit a run">
        Choose a benchmark, run your system on its documents, and upload what it returned. The
        result is private until you publish it.
      </PageHeader>
      <BoardCards boards={boards.toSorted((a, b) => Number(b.takesRuns) - Number(a.takesRuns))} />
    </>
  );
});
