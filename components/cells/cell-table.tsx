import type { KeyboardEvent } from "react";
import { Table } from "@/components/ui/table";
import { VerdictLabel } from "@/components/ui/verdict";
import { plural } from "@/lib/display";
import type { AnswerView, CellRow } from "@/lib/leaderboard/cells/types";

const Value = ({ text }: { text: string | undefined }) =>
  text === undefined ? (
    <span className="text-xs text-soft">no cell</span>
  ) : (
    <code className="line-clamp-3 wrap-anywhere">{text}</code>
  );

function Answer({ answer: { verdict, predicted, grounding } }: { answer: AnswerView }) {
  const hit = grounding?.word
    ? "word hit"
    : grounding?.page
      ? "page hit"
      : predicted?.places.length
        ? "no hit"
        : "";
  return (
    <td className="text min-w-32">
      <Value text={predicted?.text} />
      {verdict && (
        <span className="block text-[11px]">
          <VerdictLabel verdict={verdict} /> {grounding && <span className="text-soft">{hit}</span>}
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
        {plural(group!.records, gold ? "missing record" : "unpaired record")}
        {!gold && inventor}
      </b>
      , {plural(group!.cells, "cell")}{" "}
      <button
        type="button"
        className="link min-h-6"
        onClick={(event) => (event.stopPropagation(), onExpand())}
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
  /** The arrow keys have run off the top or the bottom. */
  onEdge(step: number): void;
}

export function CellTable({ rows, systems, selected, onSelect, onExpand, onEdge }: Props) {
  function onKeyDown(event: KeyboardEvent, at: number) {
    const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (rows[at + step]) onSelect(rows[at + step]!);
    else onEdge(step);
  }
  return (
    <Table label="Cells" textColumns={8} head={["Path", "Gold", ...systems]}>
      {rows.map((row, at) => (
        <tr
          key={row.index}
          onClick={() => onSelect(row)}
          className={`cursor-pointer ${row === selected ? "bg-accent/10" : "hover:bg-wash"}`}
        >
          <th scope="row" className="text w-1/3 min-w-28">
            <button
              type="button"
              data-cell={row.index}
              aria-current={row === selected}
              tabIndex={row === (selected ?? rows[0]) ? 0 : -1}
              onKeyDown={(event) => onKeyDown(event, at)}
              className="flex min-h-6 scroll-my-16 text-left font-mono text-xs wrap-anywhere"
            >
              {row.path || "(root)"}
              {row.group && row.group.records > 1 && ` … ${row.group.lastPath}`}
            </button>
          </th>
          {row.group ? (
            <GroupCell row={row} systems={systems} onExpand={() => onExpand(row)} />
          ) : (
            <>
              <td className="text min-w-32">
                <Value text={row.gold?.text} />
              </td>
              {row.answers.map((answer, run) => (
                <Answer key={run} answer={answer} />
              ))}
            </>
          )}
        </tr>
      ))}
    </Table>
  );
}
