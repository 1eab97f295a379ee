import { Mark } from "@/components/charts/colour";
import { TrendChart } from "@/components/charts/trend-chart";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { percent } from "@/lib/display";
import type { Board } from "@/lib/leaderboard/rankings/board";
import { collapseOf } from "@/lib/leaderboard/rankings/breakdowns";
import { isPartial } from "@/lib/leaderboard/rankings/entries";
import { captionOf } from "./slice-bar";

const MAX_LINES = 6;
const KINDS = {
  breadth: {
    title: "Accuracy against schema breadth",
    xLabel: "Keys in the schema",
    yLabel: "Accuracy",
  },
  length: {
    title: "Completeness against list length",
    xLabel: "Rows in the longest list",
    yLabel: "Completeness",
  },
};

export function Collapse({ board, kind }: { board: Board; kind: keyof typeof KINDS }) {
  const { title, ...labels } = KINDS[kind];
  const leaders = board.matching
    .filter((entry) => entry.submissionId && !isPartial(entry))
    .slice(0, MAX_LINES);
  const { bins, series } = collapseOf(board, leaders, kind);
  if (!bins.length || !series.length) return null;
  return (
    <Section
      title={title}
      note="The leading systems. The table gives each column's number of documents in brackets."
    >
      <TrendChart
        name={kind}
        caption={captionOf(board)}
        {...labels}
        bins={bins.map(({ label }) => label)}
        series={series}
      />
      <Table
        label={title}
        head={["System", ...bins.map(({ label, documents }) => `${label} (${documents})`)]}
      >
        {series.map(({ system, values }, line) => (
          <tr key={system}>
            <th scope="row" className="text">
              <Mark series={line} />
              {system}
            </th>
            {values.map((value, at) => (
              <td key={at}>{percent(value)}</td>
            ))}
          </tr>
        ))}
      </Table>
    </Section>
  );
}
