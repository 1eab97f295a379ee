import { troubleWith } from "@/components/submission/documents";
import { LowerBound } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { withQuery, type Query } from "@/components/ui/url";
import { notFound } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { fileExtension } from "@/lib/benchmarks/document-file";
import { findDocument } from "@/lib/benchmarks/versions";
import { count, percent } from "@/lib/display";
import { readInput } from "@/lib/input";
import { findRuns } from "@/lib/leaderboard/compare";
import { detailsOf } from "@/lib/leaderboard/diagnosis";
import { documentQuerySchema } from "@/lib/leaderboard/query";
import { CellExplorer } from "./explorer";

/** One document's gold beside one submission or several. */
export async function DocumentView({
  viewer,
  ids,
  query,
}: {
  viewer: Viewer;
  ids: string[];
  query: Query;
}) {
  const { id, version } = readInput(documentQuerySchema, query);
  const { benchmark, standings, runs } = await findRuns(viewer, ids, version, "seeDetail");
  const document = await findDocument(standings.version!, id);
  const { position } = document;
  if (position === null) throw notFound("result");
  const results = (
    await Promise.all(runs.map((run) => detailsOf(run, { positions: [position] })))
  ).flat();
  const submissions = runs.map(({ submission: { id, system } }) => ({ id, system }));
  const back =
    ids.length > 1
      ? withQuery("/compare", { ids: ids.join(","), version })
      : withQuery(`/submissions/${ids[0]}`, { version });
  return (
    <>
      <header className="mb-3 space-y-1 wrap-anywhere">
        <p className="text-xs">
          <Link href={`/benchmarks/${benchmark.slug}`}>{benchmark.name}</Link> /{" "}
          <Link href={back}>{submissions.map(({ system }) => system).join(", ")}</Link>
        </p>
        <h1 className="text-xl">{document.title ? `${document.title} (${id})` : id}</h1>
        {results.map((result, at) => {
          const { valueF1, exact, cells, records, failure, diagnosis } = result;
          return (
            <div key={at} className="space-y-1 text-[13px]">
              <p>
                {ids.length > 1 && `${submissions[at]!.system}: `}Value F1{" "}
                <b>
                  <LowerBound exact={exact} />
                  {percent(valueF1)}
                </b>
                , from {count(cells.correct)} correct cells of {count(cells.expected)} in the gold
                and {count(cells.predicted)} predicted.{" "}
                {records.expected > 0 &&
                  `${count(records.found)} of ${count(records.expected)} records found.`}{" "}
                <span className="text-warn">{troubleWith(result)}</span>
              </p>
              {failure && runs[at]!.submission.ownerId === viewer.account?.id && (
                <Notice tone="warn">{failure.message}</Notice>
              )}
              {ids.length === 1 && diagnosis.violations.length > 0 && (
                <details>
                  <summary className="link py-0.5">How it breaks the schema</summary>
                  {diagnosis.violations.map(({ path, rule, message }) => (
                    <p key={rule}>
                      <code>{path || "The output"}</code> {message}.
                    </p>
                  ))}
                </details>
              )}
            </div>
          );
        })}
      </header>
      <CellExplorer
        key={id}
        slug={benchmark.slug}
        document={id}
        version={version}
        extension={fileExtension(document)}
        submissions={submissions}
        canReport={!!viewer.account && standings.version!.status === "live"}
        query={query}
      />
    </>
  );
}
