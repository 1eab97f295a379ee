import { captionOf } from "@/components/board/slice-bar";
import { FieldLink } from "@/components/cells/field-link";
import { DocumentScatter } from "@/components/charts/document-scatter";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery, type Here } from "@/components/ui/url";
import { count, percent } from "@/lib/display";
import { compareDocuments, type compareFields, type Comparison } from "@/lib/leaderboard/compare";
import { systemHeads } from "./figures";

const PAGE = 15;

const scoreCells = (scores: number[]) =>
  scores.map((score, at) => (
    <td key={at}>
      <Heat score={score ?? 0}>{percent(score)}</Heat>
    </td>
  ));

export function ByDocument({
  comparison,
  here,
  offset,
}: {
  comparison: Comparison;
  here: Here;
  offset: number;
}) {
  const { records, documents } = compareDocuments(comparison);
  const [first, ...others] = comparison.names as [string, ...string[]];
  const cellsHref = (id: string) =>
    withQuery("/compare/document", { ids: here.query.ids, version: here.query.version, id });
  return (
    <div className={`grid gap-8 ${others.length === 1 ? "lg:grid-cols-[1fr_2fr]" : ""}`}>
      <Section
        title="Documents won and lost"
        note={`Each point is a document. Below the diagonal, ${first} does better.`}
      >
        <div className="grid grid-cols-[repeat(auto-fill,minmax(min(22rem,100%),1fr))] gap-6">
          {others.map((other, at) => (
            <div key={other}>
              <p className="text-[13px] wrap-anywhere">
                Against {other}: <b>{records[at]!.won} won</b>, {records[at]!.tied} tied,{" "}
                <b>{records[at]!.lost} lost</b>.
              </p>
              <DocumentScatter
                caption={captionOf(comparison)}
                a={first}
                b={other}
                points={documents.map(({ name, scores }) => ({
                  name,
                  a: scores[0]!,
                  b: scores[at + 1]!,
                }))}
              />
            </div>
          ))}
        </div>
      </Section>
      <Section
        title="Largest disagreements"
        note="Value F1 by document. Open one to see it cell by cell, on the PDF."
      >
        <Table label="Documents by disagreement" head={["Document", ...systemHeads(comparison)]}>
          {documents.slice(offset, offset + PAGE).map(({ name, scores }) => (
            <tr key={name}>
              <th scope="row" className="text min-w-48 wrap-anywhere">
                <Link href={cellsHref(name)} className="link">
                  {name}
                </Link>
              </th>
              {scoreCells(scores)}
            </tr>
          ))}
        </Table>
        <Pager here={here} offset={offset} limit={PAGE} total={documents.length} noun="documents" />
      </Section>
    </div>
  );
}

export function ByField({
  comparison,
  fields,
  here: { query },
}: {
  comparison: Comparison;
  here: Here;
  fields: Awaited<ReturnType<typeof compareFields>>;
}) {
  return (
    <Section
      title="Fields where they differ most"
      note="F1 of each field's cells, by the gap in correct cells."
    >
      {fields.length ? (
        <Table
          label="Fields by difference"
          head={["Field", "Gold cells", ...systemHeads(comparison)]}
        >
          {fields.map(({ field, expected, scores, widestIn }) => (
            <tr key={field}>
              <th scope="row" className="text min-w-40 wrap-anywhere">
                <FieldLink
                  field={field}
                  path="/compare/document"
                  query={{
                    ids: query.ids,
                    version: query.version,
                    id: widestIn,
                    verdict: "disagreement",
                  }}
                />
              </th>
              <td>{count(expected)}</td>
              {scoreCells(scores)}
            </tr>
          ))}
        </Table>
      ) : (
        <p>They get as many cells right in every field.</p>
      )}
    </Section>
  );
}
