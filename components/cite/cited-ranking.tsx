import { Source } from "@/components/board/provenance";
import { Section } from "@/components/ui/section";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { listedPlaces } from "@/lib/citations/read";
import { describeCitation } from "@/lib/citations/reference";
import type { Citation } from "@/lib/citations/types";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";
import { CitedTable } from "./cited-table";

export function CitedRanking({ citation }: { citation: Citation }) {
  const { documents, hidden, paper, version } = citation;
  const entries = listedPlaces(citation).flatMap(({ row }) => row?.entry ?? []);
  const sources = new Set(entries.flatMap(({ source }) => source ?? []));
  const interest = publicBoard(citation.benchmark.slug)?.interest;
  const tooFew =
    documents > 0 && documents < MIN_DOCUMENTS_TO_TELL
      ? " There are too few documents to tell systems apart with confidence."
      : "";
  return (
    <Section title="Ranking" note={describeCitation(citation) + tooFew}>
      <CitedTable citation={citation} />
      <div className="space-y-1 text-xs text-soft wrap-anywhere empty:hidden">
        {entries.some(({ interval }) => interval) && (
          <p>
            The whisker on a bar is its 95% interval. Below a rank are the ranks that these
            documents cannot rule out.
          </p>
        )}
        {[...sources].map((source) => (
          <p key={source}>
            What others have published is from <Source source={source} />.
          </p>
        ))}
        {interest && <p>{interest}</p>}
        {paper && <p>These figures follow the paper&apos;s own rules.</p>}
        {hidden && version && (
          <p>The answers are hidden, so figures are rounded to a tenth of a point.</p>
        )}
        {version && (
          <p>
            Version {version.number}. Signature: <code>{version.signature}</code>
          </p>
        )}
      </div>
    </Section>
  );
}
