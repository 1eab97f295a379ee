import { planDecisions } from "@/components/changes/actions";
import { ActionForm } from "@/components/ui/action-form";
import { KeepReading } from "@/components/ui/progress";
import { Stat, Stats } from "@/components/ui/stat";
import { count, percent, plural } from "@/lib/display";
import type { NamedOutlook, TruthState } from "@/lib/truth/state";

const MAX_NAMED = 6;

export function UpdateScores({ state, drafts = 0 }: { state: TruthState; drafts?: number }) {
  const { benchmark, unapplied } = state;
  if (!unapplied && !drafts) return null;
  const what = unapplied ? plural(unapplied, "decision") : plural(drafts, "draft");
  return (
    <ActionForm
      primary
      action={planDecisions}
      fields={{ slug: benchmark.slug }}
      submit={`Update the scores with ${what}`}
    />
  );
}

/** What each system that could still come first could come to. In name order, which claims nothing. */
export function Ranges({ outlook }: { outlook: NamedOutlook }) {
  const contending = outlook.systems
    .filter(({ contends }) => contends)
    .sort((a, b) => a.system.localeCompare(b.system));
  return (
    <ul aria-label="Possible scores" className="flex flex-wrap gap-x-5 gap-y-0.5">
      {contending.slice(0, MAX_NAMED).map(({ system, range }) => (
        <li key={system}>
          <b>{system}</b>{" "}
          <span className="inline-block text-soft">{range.map(percent).join(" to ")}</span>
        </li>
      ))}
      {contending.length > MAX_NAMED && (
        <li className="text-soft">and {count(contending.length - MAX_NAMED)} more</li>
      )}
    </ul>
  );
}

function Leader({ systems: [leader, second] }: NamedOutlook) {
  if (!leader) return null;
  const isTied = !!second && percent(second.score) === percent(leader.score);
  return (
    <Stat label={isTied ? "Level at the top" : "In the lead"} value={percent(leader.score)}>
      <b>{leader.system}</b>
      {second && (
        <span className="text-soft">
          {isTied ? ` and ${second.system}` : `, then ${second.system} at ${percent(second.score)}`}
        </span>
      )}
    </Stat>
  );
}

interface Props {
  /** With the decisions so far. Undefined while those are being weighed. */
  outlook: NamedOutlook | undefined;
  earlier: NamedOutlook;
  /** How many questions are in the queue. */
  waiting: number;
}

/** How much is left to settle, and whether it still matters. */
export function Outlook({ outlook, earlier, waiting }: Props) {
  if (!outlook)
    return (
      <Stats label="What is left">
        <Stat label="Could change the winner" value="…">
          <span className="text-soft">Working out what the last decisions change.</span>
          <KeepReading />
        </Stat>
        <Stat label="Open in all" value={count(Math.min(waiting, earlier.open))} />
      </Stats>
    );
  const { open, decisive } = outlook;
  const counted = [...outlook.contenders].length;
  const more = waiting
    ? "The winner is not known until these are settled."
    : "They come up once you update the scores.";
  const rest = open
    ? "You can stop here. The rest only move the scores."
    : "Every disagreement is settled.";
  return (
    <Stats label="What is left">
      <Stat
        label="Could change the winner"
        value={<span data-count="decisive">{count(decisive)}</span>}
      >
        <span className="text-soft">{decisive ? more : rest}</span>
      </Stat>
      <Stat label="Open in all" value={<span data-count="open">{count(open)}</span>}>
        <span className="text-soft">
          Until you decide, the systems’ votes and the document’s text say what stands.
          {open > waiting &&
            ` ${count(open - waiting)} of them come up once you update the scores.`}
        </span>
      </Stat>
      {outlook.canChangeWinner ? (
        <Stat label="Could come first" value={plural(counted, "system")}>
          <Ranges outlook={outlook} />
        </Stat>
      ) : (
        <Leader {...outlook} />
      )}
    </Stats>
  );
}
