import { Download } from "lucide-react";
import { Fragment } from "react";
import { Fold } from "@/components/ui/fold";
import { CodeBlock, Section } from "@/components/ui/section";
import { plural, shortened } from "@/lib/display";
import { indentedJson } from "@/lib/json/indent";
import { stringifyJson } from "@/lib/json/value";
import type { ShownReceipt } from "@/lib/paid-runs/read";
import { benchmarkInstructionsOf, instructionsOf, outcomeTermsOf, setupTermsOf } from "./terms";

const MAX_SHOWN_LENGTH = 20_000;

export function Receipt({ id, receipt }: { id: string; receipt: ShownReceipt }) {
  const instructions = instructionsOf(receipt);
  const added = benchmarkInstructionsOf(receipt).length;
  const terms = { ...setupTermsOf(receipt), ...outcomeTermsOf(receipt) };
  const sent = Object.values(receipt.requests).map(({ schema }) => schema);
  const schemas = new Set(sent.map(stringifyJson));
  const indented = indentedJson(sent[0] ?? {});
  const prompt = receipt.starts.at(-1)?.settings?.prompt;
  return (
    <Section
      id="receipt"
      title="Receipt"
      note="This site sent the documents and took the answers itself. Whoever can see the run can see this."
      aside={
        <a href={`/api/v1/submissions/${id}/receipt.json`} className="button">
          <Download aria-hidden className="size-4" /> Download the receipt
        </a>
      }
    >
      <dl className="grid gap-x-6 sm:grid-cols-[max-content_1fr] sm:gap-y-1.5 max-sm:[&_dd]:mb-2">
        {Object.entries(terms).map(([label, text]) => (
          <Fragment key={label}>
            <dt className="text-soft">{label}</dt>
            <dd className="wrap-anywhere">{text}</dd>
          </Fragment>
        ))}
        <dt className="text-soft">Instructions</dt>
        <dd className="space-y-1 wrap-anywhere">
          <p
            className="max-h-64 overflow-y-auto whitespace-pre-wrap"
            tabIndex={instructions ? 0 : undefined}
          >
            {shortened(instructions, MAX_SHOWN_LENGTH) || "None of its own"}
          </p>
          {added > 0 && (
            <p className="aside">
              The benchmark added its own: {plural(added, "text")}, which the download has.
            </p>
          )}
        </dd>
      </dl>
      <Fold
        title={
          typeof prompt === "string" ? "The prompt and the schema, as sent" : "The schema as sent"
        }
      >
        {typeof prompt === "string" && <CodeBlock>{prompt}</CodeBlock>}
        {schemas.size > 1 && (
          <p className="aside">This is the first of {schemas.size}. The download has them all.</p>
        )}
        <CodeBlock>{shortened(indented, MAX_SHOWN_LENGTH)}</CodeBlock>
      </Fold>
    </Section>
  );
}
