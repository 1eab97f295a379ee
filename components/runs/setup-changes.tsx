import { diffWords } from "diff";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import type { Viewer } from "@/lib/accounts/viewer";
import { stringifyJson } from "@/lib/json/value";
import { readReceipt, type ShownReceipt } from "@/lib/paid-runs/read";
import { benchmarkInstructionsOf, datesOf, instructionsOf, setupTermsOf } from "./terms";

/** The time that a diff takes grows with the square of this. */
const MAX_EDITS = 500;

function Difference({ before, after }: { before: string; after: string }) {
  const parts = diffWords(before, after, { maxEditLength: MAX_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (
    <p
      tabIndex={0}
      className="max-h-80 overflow-y-auto rounded-control bg-wash p-3 whitespace-pre-wrap wrap-anywhere"
    >
      {parts.map(({ value, added, removed }, at) => {
        if (added)
          return (
            <ins key={at} className="bg-good/10 text-good">
              {value}
            </ins>
          );
        return removed ? (
          <del key={at} className="bg-bad/10 text-bad">
            {value}
          </del>
        ) : (
          value
        );
      })}
    </p>
  );
}

const schemasOf = ({ requests }: ShownReceipt) =>
  [...new Set(Object.values(requests).map(({ schema }) => stringifyJson(schema)))].sort().join();

const areAlike = (texts: string[]) => new Set(texts).size === 1;

/** What else differed, where one extractor was run each time and so would have sent the same. */
function otherChanges(receipts: ShownReceipt[]): string[] {
  if (!areAlike(receipts.map(({ extractor }) => extractor))) return [];
  const hasSameSchemas = areAlike(receipts.map(schemasOf));
  // Some services take instructions only inside the schema.
  const mayBeInstructions = !areAlike(receipts.map(instructionsOf));
  return [
    !hasSameSchemas && !mayBeInstructions && "The schemas that were sent differ.",
    !areAlike(receipts.map((each) => benchmarkInstructionsOf(each).join())) &&
      "The benchmark’s own instructions differ.",
  ].filter((each) => each !== false);
}

interface Props {
  viewer: Viewer;
  runs: { name: string; submission?: { id: string; isRunHere: boolean; createdAt: Date } }[];
}

/** What differs in how the compared runs were made, among those that have a receipt. */
export async function SetupChanges({ viewer, runs }: Props) {
  const made = [];
  for (const { name, submission } of runs) {
    const receipt = submission?.isRunHere && (await readReceipt(viewer, submission.id));
    if (receipt) made.push({ name, receipt, at: Number(submission.createdAt) });
  }
  if (made.length < 2) return null;
  const [first, ...later] = made.sort((a, b) => a.at - b.at);
  const receipts = made.map(({ receipt }) => receipt);
  const terms = receipts.map((each): Record<string, string> => ({
    ...setupTermsOf(each),
    Date: datesOf(each),
  }));
  const labels = Object.keys(terms[0]!).filter(
    (label) => !areAlike(terms.map((each) => each[label]!)),
  );
  const before = instructionsOf(first!.receipt);
  const reworded = later.filter(({ receipt }) => instructionsOf(receipt) !== before);
  const alike = [
    !reworded.length &&
      (before ? "They had the same instructions." : "None had instructions of its own."),
    !labels.includes("Settings") && "Their settings were the same.",
  ];
  return (
    <Section
      title="How the runs were set up"
      note={[...alike, ...otherChanges(receipts)].filter(Boolean).join(" ")}
    >
      {labels.length > 0 && (
        <Table
          label="Settings that differ"
          textColumns={made.length + 1}
          head={["Differs in", ...made.map(({ name }) => name)]}
        >
          {labels.map((label) => (
            <tr key={label}>
              <th scope="row" className="text-soft">
                {label}
              </th>
              {terms.map((each, at) => (
                <td key={at} className="text min-w-36">
                  {each[label]}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
      {reworded.map(({ name, receipt }, at) => (
        <div key={at} className="space-y-1">
          <h3>
            Instructions, from {first!.name} to {name}
          </h3>
          <Difference before={before} after={instructionsOf(receipt)} />
          <p className="aside">Added words are underlined, and removed ones are struck out.</p>
        </div>
      ))}
    </Section>
  );
}
