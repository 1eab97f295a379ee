import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { withQuery, type Query } from "@/components/ui/url";
import { can, notFound } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { fileExtension } from "@/lib/benchmarks/document-file";
import { findDocument } from "@/lib/benchmarks/versions";
import { readInput } from "@/lib/input";
import { findRuns } from "@/lib/leaderboard/rankings/find-runs";
import { detailsOf } from "@/lib/leaderboard/runs/diagnosis";
import { documentQuerySchema, sliceQuerySchema } from "@/lib/leaderboard/scores/query";
import { namedRun, nameRuns } from "@/lib/leaderboard/scores/run-names";
import { BesideOthers } from "./beside-others";
import { ScoreCards, ScoreSentence, Trouble } from "./document-scores";
import { CellExplorer } from "./cell-explorer";

const querySchema = documentQuerySchema.extend({ untimed: sliceQuerySchema.shape.untimed });

/** One document's ground truth beside one submission or several. */
export async function DocumentView({
  viewer,
  ids,
  query,
}: {
  viewer: Viewer;
  ids: string[];
  query: Query;
}) {
  const { id, version, untimed } = readInput(querySchema, query);
  const { benchmark, standings, runs } = await findRuns(viewer, ids, version, "seeDetail");
  const document = await findDocument(standings.version!, id);
  const { position } = document;
  if (position === null) throw notFound("result");
  const timed = untimed ? runs.map((run) => ({ ...run, timeLimitSeconds: null })) : runs;
  const results = (
    await Promise.all(timed.map((run) => detailsOf(run, { positions: [position] })))
  ).flat();
  const names = nameRuns(runs.map(({ submission }) => namedRun(submission)));
  const only = runs.length === 1 ? results[0] : undefined;
  const isLive = standings.version!.status === "live";
  const folder = id.split("/").slice(0, -1).join("/");
  const kept = { version, untimed: untimed || null };
  const back = only
    ? withQuery(`/submissions/${ids[0]}`, kept)
    : withQuery("/compare", { ids: ids.join(",") }, kept);
  return (
    <>
      <PageHeader
        above={
          <>
            <Link href={withQuery(`/benchmarks/${benchmark.slug}`, kept)}>{benchmark.name}</Link> /{" "}
            <Link href={back}>{only ? names[0] : `${runs.length} runs compared`}</Link>
            {(document.title || folder) && ` / ${document.title ? id : folder}`}
          </>
        }
        actions={<BesideOthers {...{ standings, document, ids }} />}
        title={document.title || id.split("/").at(-1)}
      >
        {only && <ScoreSentence result={only} />}
      </PageHeader>
      {only ? (
        <Trouble result={only} isOwner={can.edit(viewer, { ...runs[0]!.submission, benchmark })} />
      ) : (
        <ScoreCards results={results} names={names} />
      )}
      <CellExplorer
        {...{ viewer, query }}
        slug={benchmark.slug}
        document={id}
        version={version}
        extension={fileExtension(document)}
        submissions={runs.map(({ submission }, at) => ({ id: submission.id, system: names[at]! }))}
        canReport={!!viewer.account && isLive}
        contentKey={isLive && can.amend(viewer, benchmark) ? document.contentKey : undefined}
      />
    </>
  );
}
