import { CodeBlock, Section } from "@/components/ui/section";
import { bibtexOf, plainReference } from "@/lib/citations/reference";
import type { CitedSnapshot } from "@/lib/citations/types";
import { CopyButton } from "./copy-button";

export function References({ citation }: { citation: CitedSnapshot }) {
  const reference = plainReference(citation);
  const bibtex = bibtexOf(citation);
  const buttons = (
    <div className="flex gap-2">
      <CopyButton text={reference} label="Copy reference" />
      <CopyButton text={bibtex} label="Copy BibTeX" />
    </div>
  );
  return (
    <Section title="Cite it" aside={buttons}>
      <div className="grid items-start gap-3 lg:grid-cols-[2fr_3fr]">
        <p className="wrap-anywhere">{reference}</p>
        <CodeBlock>{bibtex}</CodeBlock>
      </div>
    </Section>
  );
}
