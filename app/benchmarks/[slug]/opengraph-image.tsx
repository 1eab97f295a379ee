import { PREVIEW_SIZE, previewImage } from "@/app/_lib/preview";
import { findBenchmark } from "@/lib/accounts/access";
import { percent } from "@/lib/display";
import { getStandings } from "@/lib/leaderboard/standings";

export const dynamic = "force-dynamic";
export const size = PREVIEW_SIZE;
export const contentType = "image/png";
export const alt = "The benchmark's leaders";

export default function Image({ params }: { params: Promise<{ slug: string }> }) {
  return previewImage(async (anyone) => {
    const standings = await getStandings(await findBenchmark(anyone, (await params).slug));
    const leaders = standings.ranking(standings.catalog.slice([])).entries.slice(0, 5);
    return {
      title: standings.benchmark.name,
      subtitle: leaders.length ? "Leaders by value F1" : "Schema-guided document extraction",
      rows: leaders.map(({ system, rank, valueF1 }) => [
        rank ? `${rank}. ${system}` : `${system} (reported)`,
        percent(valueF1),
      ]),
    };
  });
}
