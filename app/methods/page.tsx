import { AcrossBenchmarks } from "@/components/methods/across";
import { EXAMPLES } from "@/components/methods/examples";
import {
  Certainty,
  Departures,
  FairPlay,
  Figures,
  Sources,
  Verdicts,
} from "@/components/methods/sections";
import { WorkedExample } from "@/components/methods/worked-example";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";

export const metadata = {
  title: "Methods",
  description:
    "How an answer is compared with the ground truth, and how scores and ranks are made.",
};

const PARTS = {
  "How a value is judged": <Verdicts />,
  "Worked examples": (
    <div className="space-y-8">
      {EXAMPLES.map((example) => (
        <WorkedExample key={example.title} example={example} />
      ))}
    </div>
  ),
  "What each figure means": <Figures />,
  "How sure a ranking is": <Certainty />,
  "Across benchmarks": <AcrossBenchmarks />,
  "Where the figures come from": <Sources />,
  "Fair play": <FairPlay />,
  "Where we differ from the published scorers": <Departures />,
};

const anchorOf = (title: string) => title.toLowerCase().replaceAll(" ", "-");

export default function Methods() {
  return (
    <>
      <PageHeader title="How scores are made">
        Every value that a system returns is compared with the ground truth and gets a verdict. All
        the figures on this site are counted from those verdicts, and you can look at each one.
      </PageHeader>
      <div className="grid items-start gap-x-8 gap-y-4 lg:grid-cols-[minmax(0,52rem)_1fr]">
        <nav aria-label="On this page" className="sticky top-4 order-last hidden flex-col lg:flex">
          {Object.keys(PARTS).map((title) => (
            <a key={title} href={`#${anchorOf(title)}`} className="quiet-link py-1.5 text-soft">
              {title}
            </a>
          ))}
        </nav>
        <div className="min-w-0 space-y-4 leading-relaxed [&_ul]:list-disc [&_ul]:space-y-1.5 [&_ul]:pl-5">
          {Object.entries(PARTS).map(([title, content]) => (
            <Section key={title} id={anchorOf(title)} title={title}>
              {content}
            </Section>
          ))}
        </div>
      </div>
    </>
  );
}
