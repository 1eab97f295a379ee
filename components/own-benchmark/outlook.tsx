import { ActionForm } from "@/components/ui/action-form";
import { Stat, Stats } from "@/components/ui/stat";
import { count, percent, plural } from "@/lib/display";
import type { TruthState } from "@/lib/own-benchmarks/truth/state";
import { updateScores } from "./actions";

export function UpdateScores({ state: { benchmark, unapplied } }: { state: TruthState }) {
  if (!unapplied) return null;
  return (
    <ActionForm
      primary
      action={updateScores}
      fields={{ slug: benchmark.slug }}
      submit={`Update the scores with ${plural(unapplied, "decision")}`}
    />
  );
}

const listed = (names: string[]) =>
  new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);

/** How much is left to settle, and whether it still matters. */
export function Outlook({ state: { scores, open, decisive, unapplied } }: { state: TruthState }) {
  const [leader, second] = scores;
  const rivals = scores.filter(({ contends }) => contends).map(({ system }) => system);
  const isTied = !!second && percent(second.score) === percent(leader!.score);
  return (
    <Stats label="What is left">
      <Stat
        label="Could change the winner"
        value={<span data-count="decisive">{count(decisive)}</span>}
      >
        <span className="text-soft">
          {decisive
            ? `${listed(rivals)} could still come first.`
            : open
              ? "You can stop here. The rest only move the scores."
              : "Every disagreement is settled."}
        </span>
      </Stat>
      <Stat label="Open in all" value={<span data-count="open">{count(open)}</span>}>
        <span className="text-soft">
          Until you decide, the value that most systems give stands.
        </span>
      </Stat>
      {leader && (
        <Stat
          label={isTied ? "Level at the top" : "In the lead"}
          value={percent(leader.score)}
          unit={unapplied > 0 && "estimated"}
        >
          <b>{leader.system}</b>
          {second && (
            <span className="text-soft">
              {isTied
                ? ` and ${second.system}`
                : `, then ${second.system} at ${percent(second.score)}`}
            </span>
          )}
        </Stat>
      )}
    </Stats>
  );
}
