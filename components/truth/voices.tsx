import { policyOf } from "@/lib/accounts/policy";
import { count, listed, percent, plural } from "@/lib/display";
import type { Benchmark } from "@/lib/store/generated/client";
import type { Tally } from "@/lib/truth/tasks/questions";
import { voicesOf } from "@/lib/truth/voices";

/** Who has a say, and how often the reviewers agree. */
export async function Voices({ benchmark, tally }: { benchmark: Benchmark; tally: Tally }) {
  const voices = await voicesOf(benchmark);
  const shared = voices.filter(({ weight }) => weight < 1);
  const makers = [...new Set(shared.map(({ maker }) => maker))].map((maker) =>
    shared.flatMap((voice) => (voice.maker === maker ? voice.name : [])),
  );
  const { seenTwice, agreed } = tally;
  const sentences = policyOf(benchmark).scoresDrafts
    ? makers.map(
        (names) => `${listed(names.sort())} seem to have one maker, so they share one vote.`,
      )
    : [
        `${plural(voices.length, "independent system")} can be compared${voices.length ? `: ${listed(voices.map(({ name }) => name).sort())}` : ""}.`,
        "It takes two to check the ground truth and three to draft it.",
        seenTwice > 0 &&
          `Where two or more reviewers saw the same cell, they agree on ${count(agreed)} of ${count(seenTwice)} (${percent(agreed / seenTwice)}).`,
      ];
  return <p className="aside wrap-anywhere empty:hidden">{sentences.filter(Boolean).join(" ")}</p>;
}
