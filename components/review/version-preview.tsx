import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { plural } from "@/lib/display";
import type { CellLine } from "@/lib/review/plan-version";
import type { previewVersion } from "@/lib/review/revise";
import { makeVersion } from "./actions";

type Preview = Awaited<ReturnType<typeof previewVersion>>;

function Lines({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="divide-y divide-rule border-y border-rule wrap-anywhere">
      {children}
    </ul>
  );
}

function Line({ cell, href, children }: { cell: CellLine; href?: string; children: ReactNode }) {
  const path = <code>{cell.path}</code>;
  return (
    <li className="grid gap-x-6 py-2 md:grid-cols-2">
      <div>
        {href ? <Link href={href}>{path}</Link> : path}
        <span className="block text-xs text-soft">{cell.document}</span>
      </div>
      <div>{children}</div>
    </li>
  );
}

function Drafts({ drafts }: Pick<Preview, "drafts">) {
  return (
    <Section title="Drafted documents">
      <Lines label="Drafted documents">
        {drafts.map(({ document, joins }) => (
          <li key={document} className="py-2">
            {document}{" "}
            {joins ? "joins this version and will be scored." : "waits for its open cells."}
          </li>
        ))}
      </Lines>
    </Section>
  );
}

export function VersionPreview({ preview }: { preview: Preview }) {
  const { benchmark, version, revised, changes, heldBack, drafts, digest } = preview;
  const queue = `/benchmarks/${benchmark.slug}/review`;
  const number = version.number + 1;
  return (
    <>
      <Section title={`Preview of version ${number}`}>
        <p>
          {revised.length
            ? `It applies ${plural(changes.length, "decision")} and changes ${plural(revised.length, "document")}. Every submission is then scored against it, and version ${version.number} keeps its own board.`
            : "There is nothing to make a version from yet: no settled decision changes the ground truth, and no draft is complete."}{" "}
          <Link href={queue}>Back to the queue</Link>
        </p>
        {version.status === "pending" ? (
          <Notice>Version {version.number} is still being scored. The next one must wait.</Notice>
        ) : (
          revised.length > 0 && (
            <ActionForm
              action={makeVersion}
              fields={{ slug: benchmark.slug, previewed: digest }}
              primary
              submit={`Make version ${number}`}
            />
          )
        )}
      </Section>
      {heldBack.length > 0 && (
        <Section title="Left out" note="These cells stay in the queue, and do not change.">
          <Lines label="Left out">
            {heldBack.map((cell) => (
              <Line
                key={cell.flag}
                cell={cell}
                href={withQuery(queue, { show: cell.queue, flag: cell.flag })}
              >
                {cell.reason}
              </Line>
            ))}
          </Lines>
        </Section>
      )}
      {changes.length > 0 && (
        <Section title="Changes">
          <Lines label="Changes">
            {changes.map((cell) => (
              <Line key={cell.flag} cell={cell}>
                <p className="text-soft">
                  Now: <code>{cell.before === "null" ? "(nothing)" : cell.before}</code>
                </p>
                <p>
                  Decided by {cell.by}: {cell.decision}
                </p>
              </Line>
            ))}
          </Lines>
        </Section>
      )}
      {drafts.length > 0 && <Drafts drafts={drafts} />}
    </>
  );
}
