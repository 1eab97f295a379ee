import { useSearchParams } from "next/navigation";
import { useMemo, useState } from "react";
import type { CellRow, CellWindow } from "@/lib/leaderboard/cells/schemas";
import { apiUrl, wholeNumber, type Subject } from "./addresses";
import { boxesOf, firstPageOf } from "./boxes";
import { isShown } from "./file-view";
import { BoxKey } from "./page-frame";
import { soughtValues } from "./sought-values";
import { useJson } from "./use-json";
import type { TablesState } from "./use-tables";

const MAX_BOXES = 1000;
const BOX_NAMES = [
  ["gold", "Expected"],
  ["cited", "Cited"],
  ["faulty", "A faulty cell"],
  ["other", "Another cell"],
] as const;

interface Options {
  subject: Subject;
  extension: string | null;
  systems: string[];
  state: TablesState;
  selected: CellRow | undefined;
}

/** Which page of the document is shown beside the tables, and what is marked on it. */
export function useDocumentSide({ subject, extension, systems, state, selected }: Options) {
  const { view, show, chosen } = state;
  const index = chosen?.index;
  // A page that was turned to holds for one cell. A cell with no place leaves the page as it was.
  const linkedPage = wholeNumber(useSearchParams().get("page")) || undefined;
  const [turn, setTurn] = useState({ page: linkedPage, index });
  const turnedTo = turn.index === index ? turn.page : undefined;
  const turnTo = (page: number) => setTurn({ page, index });
  const [lastPage, setLastPage] = useState(1);
  const page = turnedTo ?? firstPageOf(selected) ?? lastPage;
  if (page !== lastPage) setLastPage(page);
  const values = useMemo(() => soughtValues(selected, systems), [selected, systems]);

  const boxQuery = { page, expand: true, limit: MAX_BOXES };
  const onPage = useJson<CellWindow>(
    isShown(extension) ? apiUrl("cells", subject, boxQuery) : undefined,
  );
  function chooseBox({ index: cell, answers }: CellRow) {
    const isFaulty = answers.some(({ verdict }) => verdict && verdict !== "correct");
    const verdict = isFaulty && view.verdict === "faulty" ? view.verdict : undefined;
    show({ verdict, search: "", cell });
    setTurn({ page, index: cell });
  }
  const boxes = boxesOf(page, selected, onPage.value?.rows ?? [], chooseBox);
  const legend = BOX_NAMES.filter(([kind]) => boxes.some((box) => box.kind === kind)).map(
    ([kind, name]) => (
      <BoxKey key={kind} kind={kind}>
        {name}
      </BoxKey>
    ),
  );

  const shown = { page, boxes, legend, values, onPage: turnTo, onFound: setLastPage };
  return { shown, turnedTo };
}
