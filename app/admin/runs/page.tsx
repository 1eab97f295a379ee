import { page } from "@/app/_lib/page";
import { RunSystems } from "@/components/runs/run-systems";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { listed } from "@/lib/display";
import { installedBoards, runsAreOn } from "@/lib/paid-runs/permission";

export const metadata = { title: "Run on every board" };

export default page(async ({ viewer }) => {
  const boards = await installedBoards(viewer);
  return (
    <>
      <PageHeader above={<Link href="/admin">Admin</Link>} title="Run a system on every board">
        {boards.length > 0 && <p>One cap covers {listed(boards.map(({ name }) => name))}.</p>}
      </PageHeader>
      {runsAreOn() && boards.length > 0 ? (
        <RunSystems viewer={viewer} benchmarks={boards} title="Which systems should be added?" />
      ) : (
        <Empty
          level={2}
          title={
            runsAreOn() ? "No public board has its documents yet" : "Running systems is turned off"
          }
        >
          <p>{runsAreOn() ? "Install one first." : "EXTRACTBENCH_RUNS turns it on."}</p>
        </Empty>
      )}
    </>
  );
});
