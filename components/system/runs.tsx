import { UNPUBLISHED } from "@/components/submission/visibility";
import Form from "next/form";
import type { ReactNode } from "react";
import { PartialBadge } from "@/components/board/partial-badge";
import { RunTrend } from "@/components/charts/run-trend";
import { setPublished } from "@/components/submission/actions";
import { ActionForm } from "@/components/ui/action-form";
import { Figure, Percent } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { column, Table, unseen } from "@/components/ui/table";
import { withQuery, type Here } from "@/components/ui/url";
import { minute, points } from "@/lib/display";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import type { SystemView } from "@/lib/leaderboard/systems/read-system";
import type { SystemRuns } from "@/lib/leaderboard/systems/system-runs";
import { setPinned } from "./actions";

type Row = SystemRuns["runs"][number];

const COMPARE_FORM = "compare-runs";

function About({ row: { submission, entry }, children }: { row: Row; children: ReactNode }) {
  const { id, label, commit, notes, createdAt, onBoard, pinned, visibility, verified } = submission;
  const { repeatGroup } = submission;
  return (
    <th scope="row" className="wrap-anywhere sm:min-w-40">
      <span className="flex flex-wrap items-center gap-x-1.5 gap-y-0.5">
        <Link href={`/submissions/${id}`} className="link font-medium">
          {label || `${minute(createdAt)} UTC`}
        </Link>
        {onBoard && (
          <Badge tone="good">{repeatGroup ? "In the board’s mean" : "On the board"}</Badge>
        )}
        {pinned && <Badge>Pinned baseline</Badge>}
        {verified && <Badge tone="good">Verified</Badge>}
        {visibility !== "public" && <Badge>{UNPUBLISHED[visibility]}</Badge>}
        {entry && <PartialBadge run={entry} />}
      </span>
      <span className="aside block">
        {label && `${minute(createdAt)} UTC `}
        {commit && <code title={commit}>{commit.slice(0, 12)}</code>}
      </span>
      {repeatGroup && <span className="aside block">Repeat group: {repeatGroup}</span>}
      {notes && <span className="aside line-clamp-2 max-w-xl">{notes}</span>}
      {children && <div className="mt-1.5 sm:hidden">{children}</div>}
    </th>
  );
}

function Change({ row: { submission, change, name } }: { row: Row }) {
  if (!change) return null;
  const text = points(change.difference);
  const colour = text.startsWith("+")
    ? "text-good"
    : text.startsWith("−")
      ? "text-bad"
      : "text-soft";
  return (
    <>
      <Link
        href={withQuery("/compare", { ids: `${change.from},${submission.id}` })}
        title={`What changed in ${name}`}
        className={`underline decoration-current/30 underline-offset-2 ${colour}`}
      >
        {text}
      </Link>
      {change.isOfMeans && <span className="aside block">by mean</span>}
    </>
  );
}

function OwnerButtons({ row: { submission } }: { row: Row }) {
  const { id, onBoard, pinned, visibility, repeatGroup } = submission;
  const question = repeatGroup
    ? "This run is private. Publish it with its repeats, and put their mean on the board?"
    : "This run is private. Publish it, and put it on the board?";
  return (
    <div className="flex gap-1.5 max-sm:flex-wrap sm:justify-end">
      {!onBoard && (visibility === "public" || visibility === "private") && (
        <ActionForm
          action={setPublished}
          fields={{ id, published: "true" }}
          submit="Put on the board"
          confirm={visibility === "private" ? question : undefined}
          small
        />
      )}
      <ActionForm
        action={setPinned}
        fields={{ id, pinned: String(!pinned) }}
        submit={pinned ? "Unpin" : "Pin as baseline"}
        small
      />
    </div>
  );
}

interface Props {
  view: SystemView;
  list: SystemRuns;
  here: Here;
  paging: { offset: number; limit: number };
}

export function Runs({ view: { benchmark, isOwner }, list, here, paging }: Props) {
  const { runs, total, figure, baseline } = list;
  if (!total) return null;
  const trend = runs
    .flatMap(({ submission: { id, onBoard }, name, entry }) =>
      entry ? { id, name, onBoard, score: entry[figure]! } : [],
    )
    .reverse();
  const hasMany = total > 1;
  const hasPrices = runs.some(({ entry }) => entry && entry.costPerPage !== null);
  const head = [
    hasMany && unseen("Tick to compare"),
    "Run",
    METRICS[figure].label,
    hasMany && "Change",
    hasPrices && column(METRICS.costPerPage.label, "wide"),
    isOwner && column(unseen("Actions"), "wide"),
  ];
  const hasMeans = runs.some(({ change }) => change?.isOfMeans);
  const changeNote = `A change is in points from ${baseline ? "the pinned baseline" : "the run before"}, and opens what was fixed and broken.${hasMeans ? " Repeats count by their group’s mean." : ""}`;
  return (
    <Section
      id="runs"
      title="Runs"
      note={`On ${benchmark.name}. ${hasMany ? changeNote : ""}`}
      aside={
        hasMany && (
          <Form id={COMPARE_FORM} action="/compare" prefetch={false}>
            <button className="button">Compare the ticked runs</button>
          </Form>
        )
      }
    >
      {trend.length > 1 && <RunTrend runs={trend} baseline={baseline?.[figure] ?? undefined} />}
      <Table label="Runs" textColumns={hasMany ? 2 : 1} head={head}>
        {runs.map((row) => {
          const { entry, name, status } = row;
          const { id } = row.submission;
          const buttons = isOwner && entry && <OwnerButtons row={row} />;
          return (
            <tr key={id}>
              {hasMany && (
                <td className="w-px">
                  {entry && (
                    <input
                      type="checkbox"
                      form={COMPARE_FORM}
                      name="ids"
                      value={id}
                      aria-label={`Compare ${name}`}
                      className="block"
                    />
                  )}
                </td>
              )}
              <About row={row}>{buttons}</About>
              <td>
                {entry ? (
                  <b>
                    <Percent score={entry[figure]} exact={entry.exact} />
                  </b>
                ) : (
                  <span className="aside">{status === "failed" ? "failed" : "being scored"}</span>
                )}
              </td>
              {hasMany && (
                <td>
                  <Change row={row} />
                </td>
              )}
              {hasPrices && (
                <td className="wide">{entry && <Figure name="costPerPage" of={entry} />}</td>
              )}
              {isOwner && <td className="wide">{buttons}</td>}
            </tr>
          );
        })}
      </Table>
      <Pager here={here} {...paging} total={total} noun="runs" />
    </Section>
  );
}
