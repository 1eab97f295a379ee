import { CodeBlock, Section } from "@/components/ui/section";

const SHEET = `file,number,total,lines.item
0017.pdf,A-17,30.50,Bolts
0017.pdf,,,Nuts
0018.pdf,A-18,12.00,Tape`;

export function WhatToBring() {
  return (
    <Section title="How it goes">
      <ol className="list-decimal space-y-2.5 pl-5 marker:text-soft">
        <li>
          <b>Bring documents:</b> PDFs, images or any other files, with their JSON Schema. If you
          have no schema, add one example output, and one is proposed.
        </li>
        <li>
          <b>Bring outputs</b> from each system, as you saved them.
        </li>
        <li>
          <b>Get ground truth.</b> It can be drafted from the outputs, so that you settle only where
          the systems disagree. If you have it already, add a folder <code>gold/</code> of JSON
          files, or a sheet like this one:
          <div className="mt-2">
            <CodeBlock>{SHEET}</CodeBlock>
          </div>
        </li>
        <li>
          <b>Say what counts as right,</b> field by field.
        </li>
        <li>
          <b>Decide,</b> from the ranking, each field’s scores and the costs.
        </li>
      </ol>
    </Section>
  );
}
