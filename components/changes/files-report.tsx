import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import type { FilesReport as FilesCheck } from "@/lib/changes/files-report";
import type { ShownChange } from "@/lib/changes/read";
import { count, plural } from "@/lib/display";
import { planAgain } from "./actions";
import { Picks, SchemaEditor } from "./files-forms";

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

function Schema({ report, change: { id, request } }: Props) {
  const { schemas, fields, fieldCount, schemaFile, proposedSchema } = report;
  if (schemas > 1 || !fieldCount) return <p>{plural(schemas, "schema")}</p>;
  const editable = (request.kind === "documents" && request.schema) || proposedSchema;
  const origin = proposedSchema
    ? `, proposed from ${schemaFile}`
    : schemaFile && `, from ${schemaFile}`;
  return (
    <>
      <p>
        {plural(fieldCount, "field")}
        {origin}
      </p>
      <ul
        aria-label="Fields"
        tabIndex={0}
        className="flex max-h-36 flex-wrap gap-1 overflow-y-auto"
      >
        {fields.map(({ field, kind }) => (
          <li key={field} className="rounded-md bg-wash px-1.5 py-0.5 text-xs">
            <code>{field}</code> <span className="text-soft">{kind}</span>
          </li>
        ))}
      </ul>
      {editable && <SchemaEditor id={id} text={editable} />}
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
export function ReadingPicks({
  change,
  check,
}: {
  change: ShownChange;
  check?: FilesCheck["check"];
}) {
  const { id, request, fileNames } = change;
  if (request.kind !== "documents" && request.kind !== "import") return null;
  const folder = check?.choices.folder.filter((name) => !AMONG_DOCUMENTS.test(name)) ?? [];
  // Having no ground truth yet is a way to start, unless some file may hold it.
  const isUnlabelled = request.kind === "documents" && !check?.withTruth && !folder.length;
  // The report itself names documents without a file, with a way to leave them out.
  const saidElsewhere = ["no file", ...(isUnlabelled ? ["absent"] : [])];
  const problems = (check?.problems ?? []).filter(({ cause }) => !saidElsewhere.includes(cause));
  const shown = check && { ...check, problems, choices: { ...check.choices, folder } };
  const sheets = fileNames.filter((name) => SHEET.test(name) && !AMONG_DOCUMENTS.test(name));
  const isOffered = !check?.withTruth && !request.picks?.truthFiles && sheets.length <= MAX_OFFERED;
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
  const warnings = [
    empty.length > 0 &&
      `The ground truth is empty for ${empty.join(", ")}. There the right answer is taken to be nothing, so a system that gives a value loses. If nobody has checked those, fill them in, or have the field left out under Rules.`,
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
            <b>{plural(documents, "document")}</b>
            {pages > 0 && `, ${plural(pages, "page")}`}
            {added.count < documents && `, of which ${count(added.count)} are new`}
            {added.count > 0 && <span className="text-soft">: {listed(added)}</span>}
          </p>
          <WithoutFile {...props} />
        </Line>
        <Line label="Schema">
          <Schema {...props} />
        </Line>
      </dl>
      <ReadingPicks change={change} check={report.check} />
      {change.kind === "documents" && withoutTruth.count > 0 && (
        <p>Ground truth that is missing can be drafted from the systems’ outputs, or typed.</p>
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
