import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import type { FilesReport as FilesCheck } from "@/lib/changes/files-report";
import type { ShownChange } from "@/lib/changes/read";
import { count, plural } from "@/lib/display";
import { planAgain } from "./actions";
import { Picks } from "./files-forms";
import { KindsReport } from "./kinds-report";

const listed = ({ count: all, names }: FilesCheck["added"]) =>
  names.join(", ") + (all > names.length ? ` and ${count(all - names.length)} more` : "");

function Line({ label, children }: { label: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-soft">{label}</dt>
      <dd className="min-w-0 space-y-1.5 wrap-anywhere max-sm:mb-2">{children}</dd>
    </>
  );
}

function WithoutFile({ report: { documents, withoutFile }, change: { id, kind } }: Props) {
  if (!withoutFile.count) return null;
  const them = withoutFile.count > 1 ? "them" : "it";
  return (
    <Notice tone="warn">
      <p>
        No readable file was found for {listed(withoutFile)}. A system that has no output for {them}{" "}
        will lose points.
      </p>
      {kind === "documents" && withoutFile.count < documents && (
        <ActionForm
          action={planAgain}
          fields={{ id, json: JSON.stringify({ needsFile: true }) }}
          submit={`Leave ${them} out`}
        />
      )}
    </Notice>
  );
}

const SHEET = /\.(csv|tsv|xlsx)$/i;
const AMONG_DOCUMENTS = /(^|\/)(documents|docs|inputs?)\//i;
const MAX_OFFERED = 3;

/** The ways to read a change's files otherwise. Only its owner can say that a sheet holds answers. */
export function ReadingPicks({ change, report }: { change: ShownChange; report?: FilesCheck }) {
  const { check, lists = [] } = report ?? {};
  const { id, request, fileNames } = change;
  if (request.kind !== "documents" && request.kind !== "import") return null;
  const folder = check?.choices.folder.filter((name) => !AMONG_DOCUMENTS.test(name)) ?? [];
  // Having no ground truth yet is a way to start, unless some file may hold it.
  const isUnlabelled = request.kind === "documents" && !check?.withTruth && !folder.length;
  // The report itself names documents without a file, with a way to leave them out.
  const saidElsewhere = ["no file", ...(isUnlabelled ? ["absent"] : [])];
  const problems = (check?.problems ?? []).filter(({ cause }) => !saidElsewhere.includes(cause));
  const shown = check && { ...check, problems, choices: { ...check.choices, folder } };
  const sheets = fileNames.filter(
    (name) => SHEET.test(name) && !lists.includes(name) && !AMONG_DOCUMENTS.test(name),
  );
  const isOffered = !check?.withTruth && !request.picks?.truthFiles && sheets.length <= MAX_OFFERED;
  // Someone who has brought no answers need not be told how none were read.
  if (check && isUnlabelled && !sheets.length && !problems.length && !check.passedOverFiles.count)
    return null;
  return (
    <Picks id={id} check={shown} picks={{ ...request.picks }} sheets={isOffered ? sheets : []} />
  );
}

interface Props {
  change: ShownChange;
  report: FilesCheck;
}

/** What was understood of the files, shown before anything is stored. */
export function FilesReport(props: Props) {
  const { change, report } = props;
  const { documents, pages, added, withoutTruth, emptyCells, replacedTruth, findings } = report;
  const empty = emptyCells.map((each) => `${each.field} in ${plural(each.documents, "document")}`);
  const { copies = [] } = report;
  const warnings = [
    ...copies.map(
      (names) =>
        `${names.join(" and ")} are the same file. Each copy would be paid for, and count in the scores.`,
    ),
    empty.length > 0 &&
      `The ground truth is empty for ${empty.join(", ")}. There the right answer is taken to be nothing, so a system that gives a value loses. If nobody has checked those, fill them in, or have the field skipped under Fields.`,
    replacedTruth.count > 0 &&
      `This replaces the ground truth of ${listed(replacedTruth)}, with any corrections that were made here.`,
    ...findings
      .filter(({ cause }) => cause !== "missing PDF")
      .map((each) => `In ${plural(each.documents, "document")}, such as ${each.example}`),
  ].filter(Boolean);
  return (
    <section aria-label="What was understood" className="space-y-3">
      <h3>What was understood</h3>
      <dl className="grid gap-x-5 sm:grid-cols-[auto_1fr] sm:gap-y-3">
        <Line label="Documents">
          <p role="status">
            {documents ? <b>{plural(documents, "document")}</b> : "None among these files"}
            {pages > 0 && `, ${plural(pages, "page")}`}
            {added.count < documents && `, of which ${count(added.count)} are new`}
            {added.count > 0 && <span className="text-soft">: {listed(added)}</span>}
          </p>
          <WithoutFile {...props} />
        </Line>
        <Line label="Fields">
          <KindsReport {...props} />
        </Line>
      </dl>
      {documents > 0 && <ReadingPicks change={change} report={report} />}
      {change.kind === "documents" && withoutTruth.count > 0 && (
        <p className="text-soft">
          Where you have no right answers, you will check only what the systems disagree on.
        </p>
      )}
      {warnings.length > 0 && (
        <Notice tone="warn">
          {warnings.map((warning, at) => (
            <p key={at}>{warning}</p>
          ))}
        </Notice>
      )}
    </section>
  );
}
