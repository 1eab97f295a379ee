import { Table } from "@/components/ui/table";
import { percent, plural } from "@/lib/display";
import type { RulesPreview as Preview } from "@/lib/own-benchmarks/rules/preview-rules";

const VERDICT_COLOURS: Record<string, string> = { correct: "text-good", skipped: "text-soft" };

function Change({ from, to }: { from: string | number; to: string | number }) {
  if (from === to) return to;
  return (
    <>
      <span className="text-soft">{from} → </span>
      <b>{to}</b>
    </>
  );
}

export function RulesPreview({
  preview: { ranking, changedCells, examples },
}: {
  preview: Preview;
}) {
  if (!ranking.length) return <p className="text-soft">There are no outputs to try them on yet.</p>;
  const hasCritical = ranking.some(({ criticalF1 }) => criticalF1 !== null);
  return (
    <>
      <Table
        label="The ranking under the new rules"
        head={["System", "Rank", "Accuracy", ...(hasCritical ? ["Critical fields"] : [])]}
      >
        {ranking.map(({ system, rank, valueF1, criticalF1, was }) => (
          <tr key={system}>
            <th scope="row" className="text wrap-anywhere">
              {system}
            </th>
            <td>
              <Change from={was.rank} to={rank} />
            </td>
            <td>
              <Change from={percent(was.valueF1)} to={percent(valueF1)} />
            </td>
            {hasCritical && <td>{percent(criticalF1)}</td>}
          </tr>
        ))}
      </Table>
      <h3>
        {changedCells ? `${plural(changedCells, "cell")} would change` : "No cell would change"}
      </h3>
      <ul
        aria-label="Examples"
        tabIndex={0}
        className="max-h-72 space-y-2 overflow-y-auto text-[13px] wrap-anywhere empty:hidden"
      >
        {examples.map(({ system, document, path, expected, given, was, becomes }, at) => (
          <li key={at}>
            <code>{given ?? "nothing"}</code> <span className="text-soft">for</span>{" "}
            <code>{expected ?? "nothing"}</code>: <span className="text-soft">{was} → </span>
            <b className={VERDICT_COLOURS[becomes] ?? "text-bad"}>{becomes}</b>
            <span className="aside block">
              {system}, {path} in {document}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
