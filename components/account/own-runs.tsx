import { deleteRun } from "@/components/submission/actions";
import { UNPUBLISHED } from "@/components/submission/visibility";
import { ActionForm } from "@/components/ui/action-form";
import { Empty } from "@/components/ui/empty";
import { Percent } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { column, Table } from "@/components/ui/table";
import type { Here } from "@/components/ui/url";
import type { Viewer } from "@/lib/accounts/viewer";
import { minute } from "@/lib/display";
import { readInput } from "@/lib/input";
import { isPartial, partialNote } from "@/lib/leaderboard/rankings/entries";
import { ownRuns } from "@/lib/leaderboard/runs/own-runs";
import { pagingSchema } from "@/lib/leaderboard/scores/query";

type OwnRun = Awaited<ReturnType<typeof ownRuns>>["runs"][number];

function Closed({ id }: { id: string }) {
  return (
    <div className="flex flex-wrap items-center gap-2">
      Closed to you
      <ActionForm
        small
        action={deleteRun}
        fields={{ id }}
        submit="Delete the run"
        confirm="Delete this submission and its files for good?"
      />
    </div>
  );
}

function RunRow({ run, namesTeam }: { run: OwnRun; namesTeam: boolean }) {
  const { id, system, label, commit, team, benchmarkName, summary } = run;
  const published = run.isBenchmarkOpen ? "Public" : "Members only";
  const about = [label, commit.slice(0, 10), namesTeam && team && `for ${team.name}`];
  return (
    <tr>
      <th scope="row" className="pinned">
        {benchmarkName ? (
          <Link href={`/submissions/${id}`} className="link font-semibold">
            {system}
          </Link>
        ) : (
          system
        )}{" "}
        <Badge tone={run.visibility === "public" ? "good" : "plain"}>
          {run.visibility === "public" ? published : UNPUBLISHED[run.visibility]}
        </Badge>
        <div className="aside">{about.filter(Boolean).join(" · ")}</div>
        <div className="aside sm:hidden">{minute(new Date(run.submittedAt))} UTC</div>
      </th>
      <td className="text">{benchmarkName ?? <Closed id={id} />}</td>
      <td>
        {summary ? (
          <b>
            <Percent score={summary.valueF1} exact={summary.exact} />
          </b>
        ) : (
          <span className="aside">{run.status}</span>
        )}
        {summary && isPartial(summary) && (
          <div className="aside whitespace-normal">{partialNote(summary)}</div>
        )}
      </td>
      <td className="wide">{minute(new Date(run.submittedAt))}</td>
    </tr>
  );
}

/** The viewer's runs and their teams', or one team's alone. */
export async function OwnRuns({
  viewer,
  here,
  teamId,
}: {
  viewer: Viewer;
  here: Here;
  teamId?: string;
}) {
  const paging = readInput(pagingSchema(25), here.query);
  const { runs, total } = await ownRuns(viewer, paging, teamId);
  const title = teamId ? "Runs" : "Your submissions";
  const withTeams = !teamId && viewer.account!.teams.length > 0;
  return (
    <Section title={title} note={withTeams && "Your teams' runs are among them."}>
      {total ? (
        <Table
          label={title}

          textColumns={2}
          head={["System", "Benchmark", "Accuracy", column("Submitted (UTC)", "wide")]}
        >
          {runs.map((run) => (
            <RunRow key={run.id} run={run} namesTeam={!teamId} />
          ))}
        </Table>
      ) : (
        <Empty title="None yet">
          <p>
            Choose <Link href="/">a benchmark</Link> and press “Submit a run”.
            {teamId && " Then choose this team under “Submit for”."}
          </p>
        </Empty>
      )}
      <Pager here={here} {...paging} total={total} noun="submissions" />
    </Section>
  );
}
