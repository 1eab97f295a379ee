import { FieldLink } from "@/components/cells/field-link";
import { LaterSection, NO_CELLS } from "@/components/compare/later";
import { CELLS_PATH } from "@/components/compare/props";
import { Table } from "@/components/ui/table";
import { numberInLinks } from "@/lib/benchmarks/versions";
import { count, plural } from "@/lib/display";
import { MAX_COMPARED } from "@/lib/leaderboard/scores/figures";
import { readFlips } from "@/lib/leaderboard/runs/read-repeats";
import type { RepeatsProps } from "./props";

const MAX_FIELDS = 8;

async function flipTable({ viewer, standings, mean, slice }: RepeatsProps) {
  const flips = await readFlips(viewer, standings, mean, slice);
  if (!flips) return NO_CELLS;
  const within = `in the ${plural(flips.documents, "document")} that every run attempted`;
  if (!flips.cells) return <p>No cell flips {within}.</p>;
  const ids = mean.repeats!.slice(0, MAX_COMPARED).map(({ submission }) => submission.id);
  const query = { ids: ids.join(","), version: numberInLinks(standings.version) };
  const shown = flips.fields.slice(0, MAX_FIELDS);
  const others = flips.cells - shown.reduce((sum, { cells }) => sum + cells, 0);
  return (
    <>
      <p>
        <b>{plural(flips.cells, "cell flips", "cells flip")}</b> {within}.
      </p>
      <Table label="Fields with cells that flip" head={["Field", "Cells", "Documents"]}>
        {shown.map(({ field, cells, documents, mostIn }) => (
          <tr key={field}>
            <th scope="row" className="wrap-anywhere">
              <FieldLink
                field={field}
                path={CELLS_PATH}
                query={{ ...query, id: mostIn, verdict: "disagreement" }}
              />
            </th>
            <td>{count(cells)}</td>
            <td>{count(documents)}</td>
          </tr>
        ))}
      </Table>
      {others > 0 && <p className="aside">The other {count(others)} are in other fields.</p>}
      {mean.repeats!.length > MAX_COMPARED && (
        <p className="aside">A field opens with the first {MAX_COMPARED} runs.</p>
      )}
    </>
  );
}

export function Flips(props: RepeatsProps) {
  return (
    <LaterSection
      title="Cells that flip"
      note="They are right in some runs and not in others. A field opens the runs side by side, on the document in which it flips most."
      render={() => flipTable(props)}
    />
  );
}
