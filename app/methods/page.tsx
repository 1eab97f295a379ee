import { EXAMPLES } from "@/components/methods/examples";
import { WorkedExample } from "@/components/methods/worked-example";
import { Section } from "@/components/ui/section";
import { METRICS } from "@/lib/leaderboard/metrics";
import { RESAMPLES } from "@/lib/stats/bootstrap";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";

export const metadata = { title: "Methods" };

export default function Methods() {
  return (
    <div className="mx-auto max-w-3xl space-y-8 leading-relaxed [&_ul]:list-disc [&_ul]:space-y-1 [&_ul]:pl-5">
      <h1 className="mt-2 mb-4">How scores are made</h1>
      <Section title="Cells and verdicts">
        <p>
          The scorer reads the gold and the prediction through the document’s schema into cells. A
          cell that both have is correct or wrong; one that only the gold has is omitted; one that
          only the prediction has is hallucinated. Every figure on this site comes from those
          verdicts.
        </p>
        <p>
          The rows of a list are paired one to one so that as many cells as possible are correct,
          whatever their order. That is the true optimum. If a very long list runs past the work
          budget, the score is a lower bound and is marked ≥.
        </p>
        <ul>
          <li>
            Under the <b>unified</b> rulebook (LlamaIndex’s), values must be equal once white space
            and dates are normalised. Null is a value.
          </li>
          <li>
            Under the <b>declared</b> rulebook (Contextual AI’s), each field names its metric. A
            blank is no cell.
          </li>
        </ul>
      </Section>
      <Section title="Worked examples">
        <div className="space-y-6">
          {EXAMPLES.map((example) => (
            <WorkedExample key={example.title} example={example} />
          ))}
        </div>
      </Section>
      <Section title="Figures">
        <dl className="grid gap-x-4 gap-y-1 sm:grid-cols-[10rem_1fr]">
          {Object.values(METRICS).map(({ label, help }) => [
            <dt key={label} className="font-medium">
              {label}
            </dt>,
            <dd key={help}>{help}</dd>,
          ])}
        </dl>
        <p>
          An unknown cost is never taken for zero. A run that states a cost for under 90% of its
          documents, or a cost of zero, is listed beside the chart. Results are ranked together only
          if they share a signature: rulebook, scorer version, benchmark version and judge.
        </p>
      </Section>
      <Section title="How sure a ranking is">
        <ul>
          <li>
            An interval is the middle 95% of {RESAMPLES.toLocaleString("en-US")} seeded resamples of
            the slice’s documents. It says how far other documents of the same kind could move a
            score, not how far a second run of the model could.
          </li>
          <li>Two systems are compared document by document, with a sign-flip test.</li>
          <li>
            A rank range comes from testing an entry against every rival, with Holm’s correction for
            their number.
          </li>
          <li>
            With fewer than {MIN_DOCUMENTS_TO_TELL} documents, intervals run too narrow, and the
            page says that the slice is too small.
          </li>
        </ul>
      </Section>
      <Section title="Where this departs from the published scorers">
        <ul>
          <li>
            run-llama’s scorer pairs rows for the fewest faults, settles ties by position, and pairs
            rows that have nothing in common. Ours maximises correct cells, so value F1 is never
            lower, and is the same on flat rows that have all their keys.
          </li>
          <li>
            It stops at 10,000 rows a side, counts true as 1, reads two-digit years by today’s date,
            rewards citing everything, and gives a failed document zero grounding even where the
            gold has no evidence. Ours does none of these.
          </li>
          <li>
            Contextual AI’s evaluator has a model pair lists and judge text, ignores a list’s extra
            items, uses Python’s difflib for fuzzy text, and reads 3.7 as the integer 3. Ours pairs
            lists itself, judges text by fixed rules unless a benchmark names a judge, and counts
            extra items.
          </li>
          <li>
            Two leniencies of the unified rulebook are kept so that figures compare: a long
            description can match with a digit changed, and a date’s time of day is ignored.
          </li>
        </ul>
      </Section>
      <Section title="Fair play">
        <p>
          Where the gold is public, anyone can upload it. So each entry says whether it is reported
          by its authors, self-submitted or verified by an admin; costs are self-reported; and a
          near-perfect or copied run waits for an admin. Where the answers are hidden, figures are
          rounded, and the number of attempts is shown.
        </p>
      </Section>
    </div>
  );
}
