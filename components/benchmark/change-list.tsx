import { count, plural } from "@/lib/display";
import type { Change } from "@/lib/gold/changes";
import { stringifyJson } from "@/lib/json/value";

const MAX_SHOWN = 300;
const MAX_LENGTH = 200;

interface Props {
  changes: Change[];
  total?: number;
  open: boolean;
}

export function ChangeList({ changes, total = changes.length, open }: Props) {
  const shown = changes.slice(0, MAX_SHOWN);
  return (
    <details open={open}>
      <summary className="py-1">{plural(total, "change")}</summary>
      <ul aria-label="Changes" className="space-y-0.5 pl-4 text-[13px] wrap-anywhere">
        {shown.map(({ document, path, kind, before, after }, at) => (
          <li key={at}>
            {document}
            {path && <code> {path}</code>}: {kind === "more" ? "more changes, not listed" : kind}{" "}
            {before !== undefined && (
              <del className="text-soft">{stringifyJson(before).slice(0, MAX_LENGTH)}</del>
            )}{" "}
            {after !== undefined && kind !== "more" && (
              <ins className="no-underline">{stringifyJson(after).slice(0, MAX_LENGTH)}</ins>
            )}
          </li>
        ))}
        {total > shown.length && (
          <li className="text-soft">And {count(total - shown.length)} more.</li>
        )}
      </ul>
    </details>
  );
}
