import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { withQuery } from "@/components/ui/url";
import { plural } from "@/lib/display";
import { marginText } from "@/lib/gold/verdict-text";
import type { Queue } from "@/lib/truth/queue";
import type { NamedOutlook } from "@/lib/truth/state";
import { finishChecking } from "./actions";
import { Estimates } from "./estimates";

interface Props {
  queue: Queue;
  outlook: NamedOutlook;
}

const MAX_SKIPPED = 10;

const TO_DECIDE = "Go on to decide";

/** Above the question: how far along the checking is, and when it will end. */
export function CheckProgress({ queue, outlook }: Props) {
  const { progress, margin, text } = outlook;
  const answered = queue.answered ? `${plural(queue.answered, "question")} answered. ` : "";
  return (
    <section aria-label="Progress" className="card space-y-2">
      <p>
        <b>{answered}</b>
        {text}
      </p>
      <progress aria-label="How near a verdict is" className="block w-full" value={progress} />
      <p className="aside">
        You need not answer them all. We draw the questions that matter, and tell you to stop once
        one system is ahead or the leaders are within {marginText(margin)}.
      </p>
    </section>
  );
}

/** Below the question: the scores so far, and the questions that hold a verdict back. */
export function ScoresSoFar({ queue: { state, skipped }, outlook }: Props) {
  const path = `/benchmarks/${state.benchmark.slug}/truth`;
  return (
    <section className="card space-y-3">
      <h2>Estimated accuracy so far</h2>
      <Estimates outlook={outlook} />
      <p className="aside">
        The dot is our estimate, and the band is where the score would end, 19 times in 20, if you
        answered everything.
      </p>
      {skipped.length > 0 && (
        <p className="wrap-anywhere">
          You skipped {plural(skipped.length, "question")}. Since we must assume the worst of a
          skipped one, answering brings the end nearer:{" "}
          {skipped.slice(0, MAX_SKIPPED).map(({ document, key }) => (
            <Link
              key={`${key} ${document}`}
              href={withQuery(path, { id: document, key })}
              className="link mr-2"
            >
              {document}
            </Link>
          ))}
        </p>
      )}
    </section>
  );
}

interface VerdictProps extends Props {
  mayAmend: boolean;
  /** The questions are shown below it. */
  goesOn: boolean;
}

export function Verdict({ queue: { state, tally }, outlook, mayAmend, goesOn }: VerdictProps) {
  const { slug } = state.benchmark;
  return (
    <section aria-label="The verdict" className="card space-y-4">
      <div className="space-y-1 wrap-anywhere">
        <h2>You can stop here</h2>
        <p>{outlook.text}</p>
      </div>
      <Estimates outlook={outlook} />
      {tally.open > 0 && (
        <p className="aside">
          Answering the other {plural(tally.open, "question")} would overturn this at most once in
          20 times. Each band is where that system’s score could still end. Bands can overlap even
          so, since most answers move the systems together. The ranking’s ranges are wider, to allow
          for other documents.
        </p>
      )}
      <div className="flex flex-wrap items-start gap-2">
        {mayAmend && state.unapplied > 0 ? (
          <ActionForm primary action={finishChecking} fields={{ slug }} submit={TO_DECIDE} />
        ) : (
          <Link href={`/benchmarks/${slug}/choose`} className="button button-primary">
            {TO_DECIDE}
          </Link>
        )}
        {!goesOn && tally.open > 0 && (
          <Link href={`/benchmarks/${slug}/truth?more=1`} className="button">
            Answer more, to narrow the ranges
          </Link>
        )}
      </div>
    </section>
  );
}
