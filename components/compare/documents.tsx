import { captionOf } from "@/components/board/slice-bar";
import { LazyDocumentScatter } from "@/components/charts/lazy";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { compareDocuments, scoredByDocument } from "@/lib/leaderboard/comparisons/documents";
import { cellsHref, type CompareProps } from "./props";
import { runHeads, scoreCells } from "./score-columns";

const PAGE = 10;
const GRID = 100;

type Documents = ReturnType<typeof compareDocuments>;

/**
 * Documents that would be drawn on one spot are one point, so a large benchmark's chart is light.
 */
function pointsOf(documents: Documents) {
  const spots = new Map<string, { name: string; others: number; a: number; b: number }>();
  for (const { name, title, scores } of documents) {
    const [a, b] = scores as [number, number];
    const key = `${Math.round(GRID * a)} ${Math.round(GRID * b)} ${Math.sign(a - b)}`;
    const spot = spots.get(key);
    if (spot) spot.others++;
    else spots.set(key, { name: title ?? name, others: 0, a, b });
  }
  return [...spots.values()];
}

export function ByDocument({ comparison, here, offset }: CompareProps & { offset: number }) {
  const documents = compareDocuments(comparison);
  if (!documents.length) return null;
  const scored = scoredByDocument(comparison);
  const hasAnswers = scored.some(({ run }) => run);
  const sides = scored.map(({ series }) => ({
    series,
    name: comparison.names[series]!,
  }));
  const isPair = sides.length === 2;
  return (
    <div className={`grid gap-3 ${isPair ? "lg:grid-cols-[2fr_3fr]" : ""}`}>
      {isPair && (
        <Section
          title="Document by document"
          note={`Below the diagonal, ${sides[0]!.name} does better.`}
        >
          <div className="h-100">
            <LazyDocumentScatter
              caption={captionOf(comparison)}
              a={sides[0]!}
              b={sides[1]!}
              points={pointsOf(documents)}
            />
          </div>
        </Section>
      )}
      <Section
        title="Where they disagree most"
        note={`Accuracy by document${hasAnswers ? ". Open one to see every answer, cell by cell." : ", as published."}`}
      >
        <Table
          label="Documents by disagreement"
          head={["Document", ...runHeads(comparison, scored)]}
        >
          {documents.slice(offset, offset + PAGE).map(({ name, title, scores }) => (
            <tr key={name}>
              <th scope="row" className="min-w-36 wrap-anywhere">
                {hasAnswers ? (
                  <Link href={cellsHref(comparison, name)} className="link">
                    {title ?? name}
                  </Link>
                ) : (
                  (title ?? name)
                )}
              </th>
              {scoreCells(comparison, scores, { document: name }, scored)}
            </tr>
          ))}
        </Table>
        <Pager here={here} offset={offset} limit={PAGE} total={documents.length} noun="documents" />
      </Section>
    </div>
  );
}
