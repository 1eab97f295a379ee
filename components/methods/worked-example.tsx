import { breakable } from "@/components/ui/breakable";
import { CodeBlock } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { VerdictLabel } from "@/components/ui/verdict";
import { percent } from "@/lib/display";
import { formatPath } from "@/lib/json/path";
import { explainDocument, scoreDocument, type JsonObject, type RulebookName } from "@/lib/scoring";

export interface Example {
  title: string;
  moral: string;
  rulebook: RulebookName;
  properties: JsonObject;
  gold: JsonObject;
  output: JsonObject;
}

/**
 * Scored by the site's own scorer as the page is made, so an example cannot drift from the rules.
 */
export function WorkedExample({
  example: { title, moral, rulebook, properties, gold, output },
}: {
  example: Example;
}) {
  const document = { schema: { type: "object", properties }, gold, rules: [] };
  const { cells, valueF1, trace } = scoreDocument(document, { output }, rulebook);
  return (
    <article className="space-y-2">
      <h3>{title}</h3>
      <CodeBlock>{`expected  ${JSON.stringify(gold)}\nanswer    ${JSON.stringify(output)}`}</CodeBlock>
      <Table label={title} textColumns={4} head={["Cell", "Expected", "Answer", "Verdict"]}>
        {explainDocument(document, { output }, rulebook, trace).map((cell, at) => (
          <tr key={at}>
            <th scope="row">
              <code>{breakable(formatPath((cell.gold ?? cell.predicted)!.path))}</code>
            </th>
            {[cell.gold, cell.predicted].map((side, column) => (
              <td key={column} className="text">
                <code>{side && JSON.stringify(side.value)}</code>
              </td>
            ))}
            <td className="text">
              <VerdictLabel verdict={cell.verdict} />
            </td>
          </tr>
        ))}
      </Table>
      <p>
        The accuracy (value F1) is 2 × {cells.correct} / ({cells.expected} + {cells.predicted}) ={" "}
        <b>{percent(valueF1)}</b>. {moral}
      </p>
    </article>
  );
}
