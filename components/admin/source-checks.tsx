import { withoutFlags } from "@/components/reading/without-flags";
import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Badge, Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { listed, minute, plural } from "@/lib/display";
import type { Checks } from "@/lib/install/check/state";
import { Row, Rows } from "../ui/rows";
import { checkSources, switchDailyCheck } from "./actions";

type Checked = Checks["boards"][number];

function Proposed({ id, what, credit, status }: Checked["proposals"][number]) {
  const differs = `The ${what} in ${credit} differs from this site’s.`;
  if (status === "planning" || status === "applying")
    return (
      <LiveProgress
        step={`${differs} ${status === "planning" ? "Planning" : "Applying"} the change`}
      />
    );
  if (status === "applied")
    return (
      <Notice tone="good">
        The {what} in {credit} was accepted.
      </Notice>
    );
  if (status === "discarded")
    return <Notice>{differs} Its plan was discarded. “Check now” proposes it again.</Notice>;
  return (
    <Notice tone="warn">
      <p>
        {differs} Nothing has been changed.{" "}
        <Link href={`/changes/${id}`}>
          {status === "failed" ? "See why it cannot be used" : "See what would change"}
        </Link>
      </p>
    </Notice>
  );
}

function StateBadge({ board }: { board: Checked }) {
  const { checkedAt, step, error, proposals, outputs, newerResults } = board;
  if (!checkedAt || step) return null;
  if (outputs || newerResults || proposals.some(({ status }) => status !== "applied"))
    return <Badge tone="warn">Source changed</Badge>;
  return error ? <Badge tone="warn">Check failed</Badge> : <Badge tone="good">Up to date</Badge>;
}

function Board({ board }: { board: Checked }) {
  const { name, parts, checkedAt, step, error, proposals, outputs, newerResults } = board;
  const when = checkedAt ? `Last checked ${minute(checkedAt)} UTC.` : "Not checked yet.";
  return (
    <Row
      title={
        <>
          {name} <StateBadge board={board} />
        </>
      }
      detail={`Its ${listed(parts)}. ${when}`}
    >
      {step && <LiveProgress step={step} />}
      {!step && error && <Notice tone="warn">{withoutFlags(error)}</Notice>}
      {proposals.map((proposal) => (
        <Proposed key={proposal.id} {...proposal} />
      ))}
      {newerResults && (
        <Notice tone="warn">
          <p>
            The results in {newerResults} have changed since this site’s table was made.{" "}
            <a href="#official">Install the board</a> to score them here.
          </p>
        </Notice>
      )}
      {outputs > 0 && (
        <Notice tone="warn">
          <p>
            The outputs of {plural(outputs, "system")}, as its source has them now, are not scored
            here. <a href="#official">Update the board</a> to score them.
          </p>
        </Notice>
      )}
    </Row>
  );
}

export function SourceChecks({ checks: { isOn, boards } }: { checks: Checks }) {
  const buttons = (
    <div className="flex flex-wrap gap-2">
      <ActionForm action={checkSources} submit="Check now" />
      <ActionForm
        action={switchDailyCheck}
        fields={{ on: String(!isOn) }}
        submit={isOn ? "Turn the daily check off" : "Turn the daily check on"}
      />
    </div>
  );
  return (
    <Section
      id="checks"
      title={`Daily check of the sources: ${isOn ? "on" : "off"}`}
      note="It asks GitHub and Hugging Face whether the official tables and results, and the installed data sets, have changed. It proposes each change with a preview, and applies none. A changed data set is downloaded for its preview."
      aside={buttons}
    >
      <Rows label="Checked sources">
        {boards.map((board) => (
          <Board key={board.slug} board={board} />
        ))}
      </Rows>
    </Section>
  );
}
