import { STANDING_WORDS } from "@/lib/leaderboard/rankings/standing-words";
import { VerdictLabel } from "@/components/ui/verdict";
import { count } from "@/lib/display";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import { RESAMPLES } from "@/lib/stats/bootstrap";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";
import { Terms } from "../ui/terms";

const VERDICT_TERMS = [
  {
    label: <VerdictLabel verdict="correct" />,
    help: "The answer and the ground truth both have the value, and they match.",
  },
  {
    label: <VerdictLabel verdict="wrong" />,
    help: "Both have a value there, but the two do not match.",
  },
  { label: <VerdictLabel verdict="omitted" />, help: "Only the ground truth has the value." },
  { label: <VerdictLabel verdict="hallucinated" />, help: "Only the answer has the value." },
];

export const Verdicts = () => (
  <>
    <p>
      A document’s schema divides its answer into cells, such as an invoice’s total or one line’s
      amount. Each cell gets one of four verdicts.
    </p>
    <Terms terms={VERDICT_TERMS} />
    <p>
      The order of a list’s rows does not matter. Rows are paired one to one, so that as many cells
      as possible are correct. If a very long list takes too much work to pair, the score is a lower
      bound and is marked ≥.
    </p>
    <p>Each benchmark uses one of two sets of scoring rules.</p>
    <ul>
      <li>
        Under the <b>unified</b> rules, which are LlamaIndex’s, values must be equal once spacing
        and dates are tidied. Null counts as a value.
      </li>
      <li>
        Under the <b>declared</b> rules, which are Contextual AI’s, each field says how it is
        compared: exactly, within a tolerance, or by meaning. A blank is not counted.
      </li>
    </ul>
  </>
);

export const Figures = () => (
  <>
    <Terms terms={Object.values(METRICS)} />
    <p>
      Where a benchmark has a time limit, a document that took longer scores zero. You can also view
      its ranking without the limit.
    </p>
    <p>
      An unknown cost is never taken for zero. A run stays off the chart if it states a cost of
      zero, or a cost for under 90% of its documents.
    </p>
  </>
);

export const Certainty = () => (
  <ul>
    <li>
      An interval says how far other documents of the same kind could move a score. It is the middle
      95% of {count(RESAMPLES)} resamples of the documents in view, always drawn with the same seed.
    </li>
    <li>Two systems are compared document by document, with a sign-flip test.</li>
    <li>
      The range below a rank comes from testing the system against every rival, with Holm’s
      correction for their number.
    </li>
    <li>
      With fewer than {MIN_DOCUMENTS_TO_TELL} documents, intervals are too narrow to trust, and the
      page says so.
    </li>
    <li>
      Reported figures come without their documents, so they have no interval and cannot be tested.
    </li>
  </ul>
);

export const Sources = () => (
  <>
    <p>
      Every row of a ranking is one of these kinds. Rows share a ranking only if they follow the
      same rules on the same documents.
    </p>
    <Terms terms={Object.values(STANDING_WORDS)} />
  </>
);

export const FairPlay = () => (
  <ul>
    <li>
      Where the ground truth is public, anyone could upload it. A run that is near-perfect, overall
      or in one domain, waits for an admin, and so does a copy of another run.
    </li>
    <li>Costs and times are as their owners state them.</li>
    <li>
      Where the answers are hidden, figures are rounded, and intervals are worked out from the
      rounded figures alone. Each row shows how many attempts its owner has made, and says so if its
      owner has seen the answers.
    </li>
  </ul>
);

export const Departures = () => (
  <ul>
    <li>
      LlamaIndex’s scorer pairs rows for the fewest faults, and also pairs rows that have nothing in
      common. Ours pairs them for the most correct cells, so the accuracy is never lower. It is the
      same on flat rows that have all their keys.
    </li>
    <li>
      That scorer also gives up at 10,000 rows, takes 1 for true and 0 for false, reads two-digit
      years by today’s date, rewards citing everything, and counts a failed document against the
      evidence scores even where the ground truth has no evidence. Ours does none of these.
    </li>
    <li>
      Contextual AI’s evaluator has a model pair lists and judge text, ignores a list’s extra items,
      and reads 3.7 as the integer 3. Ours pairs lists itself, counts extra items, and judges text
      by fixed rules unless an admin names a judge.
    </li>
    <li>
      We keep two of LlamaIndex’s leniencies, so that figures compare: a long description can match
      although a digit differs, and a date’s time of day is ignored.
    </li>
  </ul>
);
