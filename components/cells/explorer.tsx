"use client";

import { useMemo, useState } from "react";
import { withQuery } from "@/components/ui/url";
import type { CellRow } from "@/lib/leaderboard/cells/types";
import { boxesOf, firstPageOf } from "./boxes";
import { CellList } from "./cell-list";
import { ChosenCell } from "./chosen-cell";
import { FileView, isShown, type ViewedFile } from "./file-view";
import { BoxKey } from "./page-frame";
import { soughtValues } from "./sought-values";
import { useCellView } from "./use-cell-view";
import { useCells } from "./use-cells";

const MAX_BOXES = 1000;
const BOX_NAMES = [
  ["gold", "Expected"],
  ["cited", "Cited"],
  ["faulty", "A faulty cell"],
  ["other", "Another cell"],
] as const;

interface Props extends ViewedFile {
  submissions: { id: string; system: string }[];
  canReport: boolean;
}

/**
 * One document's cells beside its file. Only the window of cells and the page in view are loaded.
 */
export function CellExplorer({ submissions, canReport, ...file }: Props) {
  const { slug, document, version, extension } = file;
  const hasPage = isShown(extension);
  const ids = submissions.map(({ id }) => id);
  const systems = useMemo(() => submissions.map(({ system }) => system), [submissions]);
  const url = `/api/v1/benchmarks/${slug}/cells`;
  const base = { document, version, ids: ids.join(",") };
  const state = useCellView(url, base, ids.length);
  const { cells, rows, selected, turnedTo, setTurnedTo, choose, step } = state;

  // A cell that has no place of its own leaves the document where it was.
  const [lastPage, setLastPage] = useState(1);
  const page = turnedTo ?? firstPageOf(selected) ?? lastPage;
  if (page !== lastPage) setLastPage(page);
  const values = useMemo(() => soughtValues(selected, systems), [selected, systems]);

  const onPage = useCells(
    hasPage && cells ? withQuery(url, base, { page, expand: true, limit: MAX_BOXES }) : undefined,
  );
  const reveal = ({ index }: CellRow) => {
    const isListed = rows.some((row) => row.index === index && !row.group);
    choose(
      index,
      isListed ? undefined : { verdict: "", search: "", expand: true, around: index },
      page,
    );
  };
  const boxes = boxesOf(page, selected, onPage.cells?.rows ?? [], reveal);
  const legend = BOX_NAMES.filter(([kind]) => boxes.some((box) => box.kind === kind)).map(
    ([kind, name]) => (
      <BoxKey key={kind} kind={kind}>
        {name}
      </BoxKey>
    ),
  );

  // Many systems need the whole width, so the document then goes below them.
  const isSplit = hasPage && ids.length <= 3;
  const columns = ids.length > 1 ? "lg:grid-cols-[3fr_2fr]" : "lg:grid-cols-2";
  return (
    <div className={`flex flex-col gap-3 ${isSplit ? `lg:grid lg:items-start ${columns}` : ""}`}>
      <div className={`contents ${isSplit ? "min-w-0 flex-col gap-3 lg:flex" : ""}`}>
        <CellList state={state} systems={systems} />
        <ChosenCell
          row={selected}
          {...{ systems, hasPage }}
          report={canReport ? { slug, document, ids } : undefined}
          onPage={setTurnedTo}
          onStep={(by) => step(by, selected!)}
          onClose={() => choose(undefined)}
        />
      </div>
      <div className={`card p-3 sm:p-3.5 ${hasPage ? "" : "order-first"}`}>
        <FileView
          {...file}
          {...{ page, boxes, legend, values }}
          onPage={setTurnedTo}
          onFound={setLastPage}
        />
      </div>
    </div>
  );
}
