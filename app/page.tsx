import { BenchmarkCard } from "@/components/benchmark/card";
import { listBenchmarks } from "@/lib/leaderboard/board";
import { page } from "./_lib/page";

export default page(async ({ viewer }) => {
  const fields = await listBenchmarks(viewer);
  // Boards that take uploads come first.
  const ordered = fields.toSorted((a, b) => Number(!a.version) - Number(!b.version));
  return (
    <>
      <header className="pt-2">
        <h1>Schema-guided document extraction</h1>
        <p className="text-soft">
          Which system turns a PDF and a JSON Schema into the right JSON, and at what cost. Every
          score is explained down to the cell.
        </p>
      </header>
      <div className="grid gap-x-10 gap-y-10 md:grid-cols-2 xl:grid-cols-3">
        {ordered.map((standings) => (
          <BenchmarkCard key={standings.benchmark.id} standings={standings} />
        ))}
      </div>
    </>
  );
});
