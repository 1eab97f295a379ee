import { ChangeList } from "@/components/benchmark/change-list";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { listEffects } from "@/lib/changes/effects";
import type { ShownChange } from "@/lib/changes/read";
import type { Preview } from "@/lib/changes/types";
import { count, percent, plural } from "@/lib/display";
import { FilesReport } from "./files-report";
import { Examples, FromTo, RankingPreview } from "./ranking-preview";

const MAX_OPEN = 10;

function Decisions({ slug, preview }: { slug: string; preview: Preview }) {
  const { decisions, decisionCount, leftOut } = preview;
  const inQueue = (show: string, { document, key }: Preview["leftOut"][number]) =>
    withQuery(`/benchmarks/${slug}/truth`, { show, id: document, key });
  return (
    <>
      {leftOut.length > 0 && (
        <Notice tone="warn">
          <p>These decisions are left out, and stay in the queue:</p>
          <ul aria-label="Left out" className="max-h-60 space-y-1 overflow-y-auto text-[13px]">
            {leftOut.map((line) => (
              <li key={`${line.document} ${line.key}`}>
                <Link href={inQueue("decided", line)} className="link">
                  {line.path} in {line.document}
                </Link>
                : {line.reason}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {decisionCount > 0 && (
        <details open={decisionCount <= MAX_OPEN}>
          <summary className="py-1 font-medium">{plural(decisionCount, "decision")}</summary>
          <ul aria-label="Decisions" className="divide-y divide-rule text-[13px] wrap-anywhere">
            {decisions.map(({ document, key, path, before, decision, by }) => (
              <li key={`${document} ${key}`} className="py-1.5">
                <code>{path}</code> in {document}, now{" "}
                <code>{before === "null" ? "nothing" : before}</code>
                <span className="block text-soft">
                  Decided by {by}: {decision}
                </span>
              </li>
            ))}
          </ul>
          {decisionCount > decisions.length && (
            <p className="aside">And {count(decisionCount - decisions.length)} more.</p>
          )}
        </details>
      )}
    </>
  );
}

function TablePreview({ rows }: { rows: NonNullable<Preview["table"]> }) {
  if (!rows.length) return null;
  const shown = (score: number | null | undefined) =>
    typeof score === "number" ? percent(score) : "none given";
  return (
    <div tabIndex={0} role="group" aria-label="The table" className="max-h-96 overflow-y-auto">
      <Table label="The reported figures" head={["System", "Score"]}>
        {rows.map(({ system, score, was, others }) => (
          <tr key={system}>
            <th scope="row" className="wrap-anywhere">
              {system}
              {others?.map((text) => (
                <span key={text} className="aside block">
                  {text}
                </span>
              ))}
            </th>
            <td>
              <FromTo from={was === undefined ? "new" : shown(was)} to={shown(score)} />
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

/** All that a change will do, as it was planned. */
export function Plan({ change, preview }: { change: ShownChange; preview: Preview }) {
  const { effects, warnings, changes, changeCount, ranking, examples, files, table } = preview;
  const { slug, kind, benchmark } = change;
  const isGrave = effects.some((each) => each.isGrave);
  const isTaken = kind === "import" && benchmark;
  const sentence = effects.length
    ? `${isTaken ? `“${slug}” is already the address of ${benchmark.name}. ` : ""}This will ${listEffects(effects)}.`
    : "This would change nothing.";
  const listsChanges = changeCount > 0 && !preview.decisionCount;
  return (
    <>
      {isGrave ? (
        <Notice tone="warn">{sentence}</Notice>
      ) : (
        <p className="font-medium">{sentence}</p>
      )}
      {warnings.length > 0 && (
        <Notice tone="warn">
          {warnings.map((warning, at) => (
            <p key={at}>{warning}</p>
          ))}
        </Notice>
      )}
      {files && <FilesReport change={change} report={files} />}
      {table && <TablePreview rows={table} />}
      {ranking && <RankingPreview ranking={ranking} rankBy={benchmark!.rankBy} />}
      {examples.length > 0 && <Examples examples={examples} />}
      <Decisions slug={slug} preview={preview} />
      {listsChanges && (
        <ChangeList
          changes={changes}
          total={changeCount}
          open={
            changeCount <= MAX_OPEN &&
            (kind === "values" || kind === "removal" || kind === "import")
          }
        />
      )}
    </>
  );
}
