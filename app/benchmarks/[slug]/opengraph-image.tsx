import { PREVIEW_SIZE, previewImage } from "@/app/_lib/preview";
import { percent } from "@/lib/display";
import { readInput } from "@/lib/input";
import { readBoard } from "@/lib/leaderboard/rankings/board";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import { pagingSchema } from "@/lib/leaderboard/scores/query";
import { boardQuerySchema } from "@/lib/leaderboard/rankings/query";

export const dynamic = "force-dynamic";
export const size = PREVIEW_SIZE;
export const contentType = "image/png";
export const alt = "The benchmark's leaders";

export default function Image({ params }: { params: Promise<{ slug: string }> }) {
  return previewImage(async (anyone) => {
    const query = readInput(boardQuerySchema.extend(pagingSchema(5).shape), {});
    const { benchmark, shown, figure } = await readBoard(anyone, (await params).slug, query);
    return {
      title: benchmark.name,
      subtitle: shown.length
        ? `Leaders by ${METRICS[figure].label.toLowerCase()}`
        : "Schema-guided document extraction",
      rows: shown.map((entry) => [
        `${entry.rank ?? entry.publishedRank}. ${entry.system}`,
        percent(entry[figure]),
      ]),
    };
  });
}
