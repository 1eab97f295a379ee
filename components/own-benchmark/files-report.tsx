import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { CodeBlock } from "@/components/ui/section";
import { count, plural } from "@/lib/display";
import type { FilesCheck } from "@/lib/own-benchmarks/check-files";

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

function Schema({ check, onSchema }: Props) {
  const { schemas, fields, fieldCount, schemaFile, proposedSchema } = check;
  if (schemas > 1) return <p>There are {count(schemas)} schemas.</p>;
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
      {proposedSchema && (
        <details>
          <summary className="link py-1">Edit the proposed schema</summary>
          <form
            className="space-y-2"
            onSubmit={(event) => {
              event.preventDefault();
              onSchema(String(new FormData(event.currentTarget).get("schema")));
            }}
          >
            <textarea
              name="schema"
              aria-label="Schema"
              rows={14}
              spellCheck={false}
              defaultValue={proposedSchema}
              className="input block w-full font-mono text-xs"
            />
            <button className="button">Use this schema</button>
          </form>
        </details>
      )}
    </>
  );
}

function truthText({ documents, withoutTruth }: FilesCheck): string {
  if (!withoutTruth.count)
    return documents === 1 ? "It has some." : `All ${count(documents)} have it.`;
  if (withoutTruth.count === documents)
    return "There is none yet. You can draft it from the systems' outputs, or type it.";
  return `${count(documents - withoutTruth.count)} of ${count(documents)} have it. There is none for ${listed(withoutTruth)}.`;
}

interface Props {
  check: FilesCheck;
  onSchema(text: string): void;
}

/** What was understood of the files, shown before anything is stored. */
export function FilesReport(props: Props) {
  const { documents, pages, added, withoutFile, replacedTruth, passedOver, example, findings } =
    props.check;
  const warnings = [
    withoutFile.count > 0 && `No readable file was found for ${listed(withoutFile)}.`,
    replacedTruth.count > 0 &&
      `This replaces the ground truth of ${listed(replacedTruth)}, with any corrections that were made here.`,
    ...findings.map((each) => `In ${plural(each.documents, "document")}, such as ${each.example}`),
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
        </Line>
        <Line label="Schema">
          <Schema {...props} />
        </Line>
        <Line label="Ground truth">
          <p>{truthText(props.check)}</p>
          {example && (
            <details>
              <summary className="link py-1">See how {example.id} was read</summary>
              <CodeBlock>{example.text}</CodeBlock>
            </details>
          )}
        </Line>
        {passedOver.count > 0 && <Line label="Passed over">{listed(passedOver)}</Line>}
      </dl>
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
