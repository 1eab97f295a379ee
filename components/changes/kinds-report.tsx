import { ActionForm } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import type { FilesReport } from "@/lib/changes/files-report";
import type { ShownChange } from "@/lib/changes/read";
import { listed, plural } from "@/lib/display";
import { lastStep } from "@/lib/formats/disk/paths";
import { planAgain } from "./actions";
import { OneKindForm } from "./kinds-form";

interface Props {
  change: ShownChange;
  report: FilesReport;
}

const EVIDENCE = {
  folders: "The documents lie in the folders",
  sheets: "The answers are in the sheets",
  names: "The documents’ names speak of",
};

/** What the files suggest about kinds of document is said, and the other reading is one press away. */
function Hint({ id, hint }: { id: string; hint: NonNullable<FilesReport["hint"]> }) {
  const { by, names, isTaken } = hint;
  const json = JSON.stringify({ kinds: { sorts: !isTaken } });
  return (
    <Notice>
      <p>
        {EVIDENCE[by]} {listed(names.map((name) => `“${name}”`))}.{" "}
        {isTaken
          ? "Each is taken as a kind of document, with fields of its own."
          : "They are taken as one kind of document, with the same fields. Do they need different ones?"}
      </p>
      <ActionForm
        small
        action={planAgain}
        fields={{ id, json }}
        submit={isTaken ? "Do not sort them" : "Make each a kind of its own"}
      />
    </Notice>
  );
}

function FieldNames({ report: { fields, fieldCount, schemaFile } }: Pick<Props, "report">) {
  if (!fieldCount) return <p>None yet. You name them in the next step.</p>;
  return (
    <>
      <p>
        <b>{plural(fieldCount, "field")}</b>
        {schemaFile && `, from ${lastStep(schemaFile)}`}
      </p>
      <ul
        aria-label="Fields"
        tabIndex={0}
        className="flex max-h-36 flex-wrap gap-1 overflow-y-auto"
      >
        {fields.map(({ field }) => (
          <li key={field} className="rounded-md bg-wash px-1.5 py-0.5 text-xs">
            {field.replaceAll("[].", " › ").replaceAll("[]", "").replaceAll("_", " ")}
          </li>
        ))}
      </ul>
    </>
  );
}

function Kinds({ kinds }: Pick<FilesReport, "kinds">) {
  return (
    <ul aria-label="Kinds" className="space-y-1">
      {kinds.map(({ kind, documents, fields, file }) => (
        <li key={kind}>
          <b>{kind || "Of no kind yet"}:</b>{" "}
          {documents ? plural(documents, "document") : "no document yet"},{" "}
          {fields ? plural(fields, "field") : "no fields yet"}
          {file && ` from ${lastStep(file)}`}
        </li>
      ))}
    </ul>
  );
}

/** Which fields the documents would get, and how to say otherwise. */
export function KindsReport({ change, report }: Props) {
  // A plan from before there were kinds may still be waiting.
  const { kinds = [], hint, notes = [], schemas, added, knownKinds = [] } = report;
  const hasKinds = kinds.some(({ kind }) => kind);
  const mayChoose = change.kind === "documents" && !!change.benchmark && added.count > 0;
  const isUnsorted =
    hasKinds || knownKinds.length ? kinds.some(({ kind, fields }) => !kind && !fields) : false;
  return (
    <>
      {hasKinds ? (
        <Kinds kinds={kinds} />
      ) : schemas > 1 ? (
        <p>{plural(schemas, "schema")}</p>
      ) : (
        <FieldNames report={report} />
      )}
      {notes.map((note) => (
        <p key={note} className="text-[13px] text-soft">
          {note}
        </p>
      ))}
      {hint && <Hint id={change.id} hint={hint} />}
      {isUnsorted && !mayChoose && (
        <p className="text-[13px] text-soft">Once they are in, tick the documents of each kind.</p>
      )}
      {mayChoose && (
        <details open={isUnsorted}>
          <summary className="link py-1">Say which kind of document these are</summary>
          <OneKindForm id={change.id} kinds={knownKinds} />
        </details>
      )}
    </>
  );
}
