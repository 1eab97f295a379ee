import { MarkedValue } from "@/components/cells/marked-value";
import { CellScore } from "@/components/confidence/cell-score";
import { breakable } from "@/components/ui/breakable";
import { Link } from "@/components/ui/link";
import type { MistakesView } from "@/lib/leaderboard/faults/read-mistakes";
import { KindName } from "./kinds";
import { cellHref, type RunPlace } from "./links";

// On a phone each row is a card of two columns, so that nothing has to be scrolled to sideways.
const COLUMNS = "grid grid-cols-2 gap-x-4 gap-y-1 py-2 md:grid-cols-[3fr_3fr_3fr_4fr]";

function Side({
  text,
  other,
  side,
}: {
  text: string | null;
  other: string | null;
  side: "expected" | "given";
}) {
  return (
    <div role="cell">
      <span aria-hidden className="aside block capitalize md:hidden">
        {side}
      </span>
      {text === null ? (
        <i className="text-soft">nothing</i>
      ) : (
        <MarkedValue text={text || '""'} other={other ?? undefined} side={side} brief />
      )}
    </div>
  );
}

/** `run` is the one whose cells the rows are. */
export function MistakesTable({ view, run }: { view: MistakesView; run: RunPlace }) {
  const titles = new Map(view.standings.catalog.documents.map(({ name, title }) => [name, title]));
  return (
    <div role="table" aria-label="Mistakes" className="text-[13px] wrap-anywhere">
      <div role="row" className={`${COLUMNS} text-xs font-semibold text-soft max-md:sr-only`}>
        {["Where", "Expected", "Given", "Kind"].map((name) => (
          <div key={name} role="columnheader">
            {name}
          </div>
        ))}
      </div>
      {view.rows.map((row) => (
        <div
          key={`${row.cell} ${row.document}`}
          role="row"
          className={`${COLUMNS} border-t border-rule/70`}
        >
          <div role="rowheader" className="max-md:col-span-2">
            <Link href={cellHref(run, row)} className="link block">
              <code>{breakable(row.path || "The whole answer")}</code>
              <span className="aside block">{titles.get(row.document) || row.document}</span>
            </Link>
          </div>
          <Side text={row.expected} other={row.given} side="expected" />
          <Side text={row.given} other={row.expected} side="given" />
          <div role="cell" className="max-md:col-span-2">
            <span className="font-medium">
              <KindName kind={row.kind} />
            </span>{" "}
            <CellScore score={row.confidence ?? undefined} />
            <span className="aside block">{row.reason}</span>
          </div>
        </div>
      ))}
    </div>
  );
}
