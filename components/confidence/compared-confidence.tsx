import pMap from "p-map";
import { Section } from "@/components/ui/section";
import type { Slice } from "@/lib/leaderboard/scores/catalog";
import { confidenceDetailOf } from "@/lib/leaderboard/confidence/pooled";
import type { Run } from "@/lib/leaderboard/scores/runs";
import type { Benchmark } from "@/lib/store/generated/client";
import { RiskChart } from "./risk-chart";

interface Props {
  benchmark: Benchmark;
  slice: Slice;
  /** Each has the colour of its place. One with no run, or with no scores, has no curve. */
  systems: { system: string; run: Run | null | undefined }[];
  target?: number;
}

/** Several systems' curves in one chart. Nothing, if none of them states confidence. */
export async function ComparedConfidence({ benchmark, slice, systems, target }: Props) {
  const curves = await pMap(
    systems,
    async ({ system, run }, series) => {
      const detail = run && (await confidenceDetailOf(benchmark, run, slice));
      return detail ? [{ system, series, points: detail.curve }] : [];
    },
    { concurrency: 2 },
  );
  if (!curves.flat().length) return null;
  const unweighted = slice.mix.length ? " The curves do not weigh the domains." : "";
  return (
    <Section
      title="What a confidence threshold lets through"
      note={`Lower is better. Only returned values are drawn, so omitted ones come on top of this error.${unweighted}`}
    >
      <RiskChart curves={curves.flat()} allowed={target && 1 - target} />
    </Section>
  );
}
