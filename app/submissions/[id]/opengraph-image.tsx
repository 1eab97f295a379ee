import { PREVIEW_SIZE, previewImage } from "@/app/_lib/preview";
import { isVerifiedName } from "@/lib/accounts/teams/name";
import { figureText, METRICS } from "@/lib/leaderboard/scores/figures";
import { summaryOf } from "@/lib/leaderboard/scores/runs";
import { readSubmission } from "@/lib/leaderboard/runs/submission";

export const dynamic = "force-dynamic";
export const size = PREVIEW_SIZE;
export const contentType = "image/png";
export const alt = "The submission's figures";

const SHOWN = ["valueF1", "wordF1", "completeness", "validRate", "costPerPage"] as const;

export default function Image({ params }: { params: Promise<{ id: string }> }) {
  return previewImage(async (anyone) => {
    const { submission, mean, slice } = await readSubmission(anyone, (await params).id, {
      tag: [],
    });
    const { benchmark } = submission;
    const summary = mean && summaryOf(benchmark, mean, slice);
    const { organisation, profile } = submission;
    return {
      verifiedName: isVerifiedName(organisation, profile) ? organisation : undefined,
      title: submission.system,
      subtitle: benchmark.name + (mean?.repeats ? `, mean of ${mean.repeats.length} runs` : ""),
      rows: SHOWN.map((name) => [METRICS[name].label, figureText(summary ?? {}, name)]),
    };
  });
}
