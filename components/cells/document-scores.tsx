import { Mark } from "@/components/charts/colour";
import { troubleWith } from "@/components/submission/trouble";
import { Percent } from "@/components/ui/figure";
import { Notice } from "@/components/ui/notice";
import { count, plural } from "@/lib/display";
import type { ResultDetail } from "@/lib/store/formats";

const Score = ({ result }: { result: ResultDetail }) => (
  <b className="text-ink">
    <Percent score={result.valueF1} exact={result.exact} />
  </b>
);

export function ScoreSentence({ result }: { result: ResultDetail }) {
  const { status, cells, records } = result;
  if (status !== "scored") return null;
  return (
    <p>
      Its accuracy here is <Score result={result} />: it gives {plural(cells.predicted, "value")},
      and {count(cells.correct)} of the {count(cells.expected)} expected{" "}
      {cells.correct === 1 ? "is" : "are"} right.{" "}
      {records.expected > 0 &&
        `It has ${count(records.found)} of ${plural(records.expected, "row")} more than half right.`}
    </p>
  );
}

/** Why a document scores zero whatever its cells say, or how its answer breaks the schema. */
export function Trouble({ result, isOwner }: { result: ResultDetail; isOwner: boolean }) {
  const { status, failure, diagnosis } = result;
  if (status !== "scored")
    return (
      <Notice tone="warn">
        <p>
          {troubleWith(result)}, so this document scores zero.{" "}
          {status === "late" && "The cells below show how the answer would have fared in time."}
        </p>
        {failure && isOwner && <p>{failure.message}</p>}
      </Notice>
    );
  if (!diagnosis.violations.length) return null;
  return (
    <Notice tone="warn">
      <details>
        <summary>The answer breaks the schema. Its values are still scored.</summary>
        {diagnosis.violations.map(({ path, rule, message }) => (
          <p key={rule}>
            {path ? <code>{path}</code> : "The answer"} {message}.
          </p>
        ))}
      </details>
    </Notice>
  );
}

export function ScoreCards({ results, names }: { results: ResultDetail[]; names: string[] }) {
  return (
    <ul
      aria-label="Accuracy on this document"
      className="grid grid-cols-[repeat(auto-fit,minmax(9.5rem,1fr))] gap-2 sm:gap-3"
    >
      {results.map((result, at) => (
        <li key={at} className="card space-y-0.5 p-3 text-[13px] wrap-anywhere">
          <p className="flex items-baseline gap-1.5 font-semibold">
            <Mark series={at} /> {names[at]}
          </p>
          {result.status !== "missing" && (
            <p className="text-soft">
              <span className="text-xl">
                <Score result={result} />
              </span>{" "}
              <span className="inline-block text-xs">
                {count(result.cells.correct)} of {count(result.cells.expected)} right, from{" "}
                {count(result.cells.predicted)} given
              </span>
            </p>
          )}
          <p className="text-xs text-warn empty:hidden">{troubleWith(result) || null}</p>
        </li>
      ))}
    </ul>
  );
}
