import { breakable } from "@/components/ui/breakable";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { count, dollars, plural, seconds } from "@/lib/display";
import type { Trial } from "@/lib/paid-runs/read";

function findingOf({ columns, total, differing }: Trial): string {
  const answering = columns.filter(({ error }) => !error).length;
  if (!answering) return "No system gave an answer.";
  if (answering === 1) return `The answer has ${plural(total, "value")}.`;
  return differing
    ? `They write ${count(differing)} of ${plural(total, "value")} differently.`
    : `They agree on all ${plural(total, "value")}.`;
}

export function TrialAnswers({ slug, trial }: { slug: string; trial: Trial }) {
  const { document, systems, columns, rows, total } = trial;
  const label = "Answers side by side";
  return (
    <Section
      title={`What they read in ${document}`}
      note={`${findingOf(trial)} These answers are kept, and a full run does not buy them again.`}
      aside={
        <a
          href={withQuery(`/benchmarks/${slug}/document`, { id: document })}
          target="_blank"
          className="button"
        >
          Open the document
        </a>
      }
    >
      {columns.map(
        ({ error }, at) =>
          error && (
            <p key={at} className="text-bad wrap-anywhere">
              {systems[at]} failed: {error}
            </p>
          ),
      )}
      {rows.length > 0 && (
        <div
          role="group"
          aria-label={label}
          tabIndex={0}
          className="relative max-h-[30rem] overflow-auto"
        >
          <table aria-label={label} className="data text-[13px]">
            <thead className="sticky top-0 z-20 bg-paper">
              <tr>
                <th scope="col" className="text">
                  Field
                </th>
                {columns.map(({ costUsd, latencyMs, converted }, at) => (
                  <th key={at} scope="col" className="text min-w-28">
                    <span className="block text-ink">{systems[at]}</span>
                    <span className="font-normal">
                      {[
                        costUsd !== undefined && dollars(costUsd),
                        latencyMs !== undefined && seconds(latencyMs / 1000),
                        converted && `converted from ${converted}`,
                      ]
                        .filter(Boolean)
                        .join(" · ")}
                    </span>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ path, values, differs }, at) => (
                <tr key={at} className={differs ? "bg-warn/8" : undefined}>
                  <th scope="row" className="min-w-36 text-soft">
                    {differs && (
                      <span
                        role="img"
                        aria-label="They differ:"
                        className="mr-1 font-bold text-warn"
                      >
                        ≠
                      </span>
                    )}
                    {breakable(path)}
                  </th>
                  {values.map((value, column) => (
                    <td key={column} dir="auto" className="text wrap-anywhere">
                      {value ?? (!columns[column]!.error && <i className="text-soft">empty</i>)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {total > rows.length && <p className="aside">The first {count(rows.length)} are shown.</p>}
    </Section>
  );
}
