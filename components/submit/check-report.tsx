import { Fragment } from "react";
import { Problems } from "@/components/submission/problems";
import { Notice } from "@/components/ui/notice";
import { CodeBlock } from "@/components/ui/section";
import { count, plural } from "@/lib/display";
import { describeCheck } from "@/lib/formats/predictions/describe-check";
import type { Checked } from "./use-upload";

function WithCode({ text }: { text: string }) {
  return text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
}

/** What was read from the files, shown before anything is scored. */
export function CheckReport({ checked }: { checked: Checked }) {
  const { matched, documents, check, problems } = checked;
  const { example, answered } = check;
  return (
    <div className="space-y-3">
      <Notice tone={problems.length || answered < documents ? "warn" : "good"}>
        <p role="status">
          <b>
            {count(matched)} of {plural(documents, "document")} matched.
          </b>{" "}
          {answered < documents && "Broken and missing documents will score zero."}{" "}
          {problems.length > 0 && `${plural(problems.length, "problem")}:`}
        </p>
        {problems.length > 0 && <Problems problems={problems} />}
      </Notice>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
        {describeCheck(check).map(([label, text]) => (
          <Fragment key={label}>
            <dt className="text-soft">{label}</dt>
            <dd className="min-w-0 wrap-anywhere">
              <WithCode text={text} />
            </dd>
          </Fragment>
        ))}
      </dl>
      {example && (
        <figure className="space-y-1">
          <figcaption className="text-xs text-soft wrap-anywhere">
            The answer for {example.id}, as it was read from <code>{example.file}</code>
          </figcaption>
          <div
            tabIndex={0}
            role="group"
            aria-label="One answer"
            className="max-h-48 overflow-y-auto"
          >
            <CodeBlock>{example.text}</CodeBlock>
          </div>
        </figure>
      )}
    </div>
  );
}
