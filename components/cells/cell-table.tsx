import type { KeyboardEvent } from "react";
import { Mark } from "@/components/charts/colour";
import { CellScore } from "@/components/confidence/cell-score";
import { breakable } from "@/components/ui/breakable";
import { Table } from "@/components/ui/table";
import { VerdictLabel } from "@/components/ui/verdict";
import { plural } from "@/lib/display";
import type { AnswerView, CellRow } from "@/lib/leaderboard/cells/types";
import { MarkedValue, rivalOf } from "./marked-value";

function Value({
  text,
  ...props
}: Omit<Parameters<typeof MarkedValue>[0], "text"> & { text?: string }) {
  return (
    <span className="line-clamp-3 wrap-anywhere">
      {text === undefined ? (
        <span className="text-soft">nothing</span>
      ) : (
        <MarkedValue text={text} {...props} brief />
      )}
    </span>
  );
}

function evidenceOf({ predicted, grounding }: AnswerView): string {
  if (!grounding || !predicted?.places.length) return "";
  return grounding.word ? "right words" : grounding.page ? "right page" : "citation missed";
}

function Answer({ row, answer }: { row: CellRow; answer: AnswerView }) {
  return (
    <td className="text align-top">
      <Value text={answer.predicted?.text} other={row.gold?.text} side="given" />
      {answer.verdict && (
        <span className="block text-[11px]">
          <VerdictLabel verdict={answer.verdict} /> <CellScore score={answer.confidence} />
          <span className="text-soft">{evidenceOf(answer)}</span>
        </span>
      )}
    </td>
  );
}

function GroupCell({
  row: { group, gold, answers },
  systems,
  onExpand,
}: {
  row: CellRow;
  systems: string[];
  onExpand(): void;
}) {
  const inventor =
    systems.length > 1 ? ` from ${systems[answers.findIndex(({ verdict }) => verdict)]}` : "";
  return (
    <td colSpan={1 + answers.length} className="text">
      <VerdictLabel verdict={gold ? "omitted" : "hallucinated"} />{" "}
      <b>
        {plural(group!.records, gold ? "missing record" : "extra record")}
        {!gold && inventor}
      </b>
      , {plural(group!.cells, "cell")}{" "}
      <button
        type="button"
        className="link min-h-6"
        onClick={(event) => {
          event.stopPropagation();
          onExpand();
        }}
      >
        Show their cells
      </button>
    </td>
  );
}

interface Props {
  rows: CellRow[];
  systems: string[];
  selected: CellRow | undefined;
  onSelect(row: CellRow): void;
  onExpand(row: CellRow): void;
  onStep(step: number, from: CellRow): void;
}

export function CellTable({ rows, systems, selected, onSelect, onExpand, onStep }: Props) {
  function onKeyDown(event: KeyboardEvent, row: CellRow) {
    const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    onStep(step, row);
  }
  const isWide = systems.length > 1;
  const given = systems.map((system, run) =>
    isWide ? (
      <span key={run} className="flex items-baseline gap-1.5 wrap-anywhere">
        <Mark series={run} /> {system}
      </span>
    ) : (
      "Given"
    ),
  );
  return (
    <Table
      label="Cells"
      textColumns={8}
      head={["Field", "Expected", ...given]}
      className={`table-fixed text-[13px] [&_th:first-child]:pl-2 ${isWide ? "[&_thead_th]:w-32" : ""}`}
    >
      {rows.map((row) => (
        <tr
          key={row.index}
          onClick={() => onSelect(row)}
          className={`cursor-pointer ${row === selected ? "bg-wash" : "bg-paper hover:bg-page"}`}
        >
          <th
            scope="row"
            className={`text pinned bg-inherit align-top ${row === selected ? "shadow-[inset_3px_0_var(--accent)]" : ""}`}
          >
            <button
              type="button"
              data-cell={row.index}
              aria-label={row.group ? undefined : row.path || undefined}
              aria-current={row === selected}
              tabIndex={row === (selected ?? rows[0]) ? 0 : -1}
              onKeyDown={(event) => onKeyDown(event, row)}
              className="min-h-6 scroll-mt-12 scroll-mb-44 text-left font-mono text-xs wrap-anywhere"
            >
              {breakable(row.path || "(root)")}
              {row.group && row.group.records > 1 && ` … ${row.group.lastPath}`}
            </button>
          </th>
          {row.group ? (
            <GroupCell row={row} systems={systems} onExpand={() => onExpand(row)} />
          ) : (
            <>
              <td className="text align-top">
                <Value text={row.gold?.text} other={rivalOf(row)} side="expected" />
                {row.schemaFault && (
                  <span className="block text-[11px] text-warn">breaks its schema</span>
                )}
              </td>
              {row.answers.map((answer, run) => (
                <Answer key={run} row={row} answer={answer} />
              ))}
            </>
          )}
        </tr>
      ))}
    </Table>
  );
}
