import { FieldsTable } from "@/components/submission/diagnosis";
import { Section } from "@/components/ui/section";
import { plural } from "@/lib/display";
import { worstFields } from "@/lib/evaluate/field-totals";
import { detailsOf } from "@/lib/leaderboard/runs/diagnosis";
import { MAX_COMPARED } from "@/lib/leaderboard/scores/figures";
import { HardestDocuments } from "./hardest-documents";
import type { BoardProps } from "./props";

const MAX_SYSTEMS = 12;

/** What is hard in the slice in view: its documents, and its fields. */
export async function DrillDown(props: BoardProps) {
  const { benchmark, ranking, slice, matching } = props.board;
  const entries = benchmark.hidden
    ? []
    : matching
        .filter((entry) => ranking.byDocument(entry) && entry.attempted !== 0)
        .slice(0, MAX_SYSTEMS);
  if (!entries.length) return null;
  const leaders = entries.slice(0, MAX_COMPARED).flatMap((entry) => ranking.runOf(entry) ?? []);
  const ids = leaders.map(({ submission }) => submission.id).join(",");
  const to = { path: "/compare/document", query: { ids, version: props.query.version } };
  const details = await Promise.all(leaders.map((run) => detailsOf(run, slice)));
  const missed = worstFields(details.flat());
  const whose =
    leaders.length > 1
      ? `summed over the ${plural(leaders.length, "leading system")}`
      : `of ${leaders[0]?.submission.system}`;
  return (
    <>
      <HardestDocuments {...props} entries={entries} to={ids ? to : undefined} />
      {missed.length > 0 && (
        <Section
          title="Most-missed fields"
          note={`Values in these documents, ${whose}. A field opens its worst document.`}
        >
          <FieldsTable label="Most-missed fields" fields={missed} to={to} />
        </Section>
      )}
    </>
  );
}
