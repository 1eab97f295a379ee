import { count } from "@/lib/display";
import { BoxKey } from "./page-frame";
import { PageLinks } from "./page-links";
import { MAX_HITS, type Findings } from "./pdf-search";

/** A value that has no evidence, and is looked for in the PDF's text. */
export interface SoughtValue {
  kind: "found-expected" | "found-given";
  label: string;
  patterns: RegExp[];
}

interface Props {
  values: SoughtValue[];
  findings: Findings | undefined;
  onPage(page: number): void;
}

function Outcome({ values, findings, onPage }: Props) {
  if (!findings) return <p>Looking for the value in the PDF’s text…</p>;
  if (!findings.hasText) return <p>This PDF has no text to search, as is usual for a scan.</p>;
  return (
    <>
      {values.map(({ kind, label }, at) => {
        const hits = findings.hits[at]!;
        const times =
          hits.length > 1 &&
          `${count(hits.length)}${hits.length === MAX_HITS ? " or more" : ""} times, `;
        return (
          <p key={at}>
            <BoxKey kind={kind}>
              {label}{" "}
              {hits.length ? (
                <>
                  is printed {times}on <PageLinks places={hits} onPage={onPage} />
                </>
              ) : (
                "was not found in the text."
              )}
            </BoxKey>
          </p>
        );
      })}
      <p className="text-soft">These marks are found by search, and change no score.</p>
    </>
  );
}

export function FoundValues(props: Props) {
  if (!props.values.length) return null;
  return (
    <div
      role="status"
      aria-label="Found by search"
      tabIndex={0}
      className="clear-both h-26 space-y-0.5 overflow-y-auto rounded-control bg-wash px-2.5 py-2 text-xs"
    >
      <Outcome {...props} />
    </div>
  );
}
