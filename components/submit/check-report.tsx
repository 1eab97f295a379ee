import { GuessReport } from "@/components/reading/guess-report";
import { Problems } from "@/components/submission/problems";
import { Notice } from "@/components/ui/notice";
import { CodeBlock } from "@/components/ui/section";
import { count, plural } from "@/lib/display";
import { describeCheck } from "@/lib/formats/predictions/describe-check";
import type { Checked } from "./use-upload";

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
      <GuessReport facts={describeCheck(check)} sample={check.sample} />
      {example && (
        <details>
          <summary className="link py-1 wrap-anywhere">The answer for {example.id} as JSON</summary>
          <div
            tabIndex={0}
            role="group"
            aria-label="One answer"
            className="max-h-48 overflow-y-auto"
          >
            <CodeBlock>{example.text}</CodeBlock>
          </div>
        </details>
      )}
    </div>
  );
}
