import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Badge, Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { listed, plural } from "@/lib/display";
import type { BoardState } from "@/lib/install/state";
import { Row, Rows } from "../ui/rows";
import { cancelOfficial, installOfficial, sizeOfficial } from "./actions";
import { withoutFlags } from "@/components/reading/without-flags";

function StateBadge({ state: { install, documents, reported } }: { state: BoardState }) {
  if (install?.progress) return <Badge>Installing</Badge>;
  if (install?.error || install?.failed.length) return <Badge tone="warn">Needs attention</Badge>;
  if (documents) return <Badge tone="good">Installed</Badge>;
  return <Badge>{reported ? "Reported figures only" : "Not installed"}</Badge>;
}

function contentsOf({ board, documents, scored, reported, tableSource }: BoardState): string {
  const parts = [
    documents && plural(documents, "document"),
    scored && `the outputs of ${plural(scored, "system")} scored here`,
    reported && `the figures of ${plural(reported, "system")} from ${tableSource}`,
  ].filter((part) => typeof part === "string");
  if (!parts.length) return board.purpose;
  return `It has ${listed(parts)}.`;
}

function InstallNotices({ state: { board, install } }: { state: BoardState }) {
  if (!install) return null;
  const { progress, error, asks, tableProblem, failed, offer } = install;
  const fields = { slug: board.slug };
  const cancel = <ActionForm action={cancelOfficial} fields={fields} submit="Cancel" />;
  return (
    <>
      {progress && <LiveProgress {...progress} />}
      {progress && cancel}
      {offer && (
        <Notice>
          <p>{offer}</p>
          <div className="flex flex-wrap items-start gap-2">
            <ActionForm
              primary
              action={installOfficial}
              fields={fields}
              submit="Download and install"
            />
            {cancel}
          </div>
        </Notice>
      )}
      {error && asks && (
        <Notice tone="warn">
          <p>Nothing has been changed yet. {withoutFlags(error)}</p>
          <ActionForm
            small
            action={installOfficial}
            fields={fields}
            submit="Replace its data set"
            confirm={`Replace the data set of ${board.name} as described?`}
          />
        </Notice>
      )}
      {error && !asks && <Notice tone="warn">The install stopped. {withoutFlags(error)}</Notice>}
      {tableProblem && (
        <Notice tone="warn">
          The table was not refreshed, so the earlier one stays. {tableProblem}
        </Notice>
      )}
      {failed.length > 0 && (
        <Notice tone="warn">
          <p>{plural(failed.length, "system")} could not be scored. An update tries again.</p>
          <ul className="space-y-1 text-[13px]">
            {failed.map(({ name, error }, at) => (
              <li key={at}>
                <span className="font-medium">{name}:</span> {error}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}

export function OfficialBoards({ states }: { states: BoardState[] }) {
  return (
    <Section
      id="official"
      title="Official boards"
      note="Installing a board fetches its documents and any published outputs, so that it takes uploads and shows results by domain. You see the size before anything is downloaded."
    >
      <Rows label="Official boards">
        {states.map((state) => {
          const { slug, name, shortName } = state.board;
          const label = `${state.documents ? "Update" : "Install"} ${shortName}`;
          return (
            <Row
              key={slug}
              title={
                <>
                  {state.exists ? <Link href={`/benchmarks/${slug}`}>{name}</Link> : name}{" "}
                  <StateBadge state={state} />
                </>
              }
              detail={contentsOf(state)}
              actions={
                !state.install?.progress &&
                !state.install?.offer && (
                  <ActionForm action={sizeOfficial} fields={{ slug }} submit={label} />
                )
              }
            >
              <InstallNotices state={state} />
            </Row>
          );
        })}
      </Rows>
    </Section>
  );
}
