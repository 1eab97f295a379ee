import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";

const EXAMPLE = [
  ["Invoice number", "Text", ""],
  ["Total", "Amount", ""],
  ["Quantity", "Number", "yes"],
];

export function WhatToBring() {
  return (
    <Section title="What to bring">
      <p>
        <b>At least {MIN_DOCUMENTS_TO_TELL} documents,</b> like those of an ordinary week, the
        awkward ones included. If there are several kinds, put each in a folder of its own.
      </p>
      <p>
        <b>A list of your fields,</b> if you have one. You can also type them in the next step. Any
        spreadsheet like this will do:
      </p>
      <div className="rounded-control bg-wash px-3 text-[13px]">
        <Table label="A list of fields" head={["Field", "Type", "Line item?"]} textColumns={3}>
          {EXAMPLE.map((cells) => (
            <tr key={cells[0]}>
              {cells.map((cell, at) => (
                <td key={at} className="text py-1">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
      <p>
        <b>The right answers are not needed.</b> You will check only where the systems differ. If
        you do have them, add a sheet with a row for each document, whose first column names its
        file.
      </p>
    </Section>
  );
}
