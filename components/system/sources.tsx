import { tableIn } from "@/components/board/links";
import { Source } from "@/components/board/provenance";
import { STANDING_WORDS } from "@/lib/leaderboard/rankings/standing-words";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { day, percent } from "@/lib/display";
import { groupBy } from "@/lib/group-by";
import type { Place } from "@/lib/leaderboard/systems/place";
import type { SystemView } from "@/lib/leaderboard/systems/read-system";
import { type Term, Terms } from "../ui/terms";

function termOf({ standings, entry, figure }: Place): Term {
  const { slug, name } = standings.benchmark;
  const reported = entry.submissionId ? entry.reported?.[figure] : undefined;
  const label = (
    <Link href={withQuery(`/benchmarks/${slug}`, { table: tableIn(standings) })} className="link">
      {name}
    </Link>
  );
  const help = (
    <>
      {STANDING_WORDS[entry.standing].help}{" "}
      {entry.source && (
        <>
          The source is <Source source={entry.source} />.{" "}
        </>
      )}
      {entry.submissionId && (
        <>
          <Link href={`/submissions/${entry.submissionId}`}>The run</Link> was added on{" "}
          {day(entry.submittedAt!)}.{" "}
        </>
      )}
      {typeof reported === "number" && `Its publisher reports ${percent(reported)}. `}
      {entry.costReported && "Its outputs state no cost, so the price is the reported one. "}
      {standings.table?.rules && `${standings.table.rules.measure} `}
      {publicBoard(slug)?.caveat} <b className="font-medium">{publicBoard(slug)?.interest}</b>
    </>
  );
  return { label, help };
}

export function Sources({ view }: { view: SystemView }) {
  const shown = [view, ...view.appearances].flatMap(({ place }) => place ?? []);
  // Configurations in one table share its source, unless they are runs.
  const keyOf = ({ standings, entry, table }: Place) =>
    entry.submissionId ?? `${standings.benchmark.id} ${table} ${entry.source}`;
  const places = [...groupBy(shown, keyOf).values()].map((each) => each[0]!);
  if (!places.length) return null;
  return (
    <Section title="Where its figures come from">
      <Terms terms={places.map(termOf)} />
    </Section>
  );
}
