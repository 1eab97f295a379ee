import { breakable } from "@/components/ui/breakable";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { percent } from "@/lib/display";
import type { Mistake } from "@/lib/scoring";

export function SurestMistakes({
  mistakes,
}: {
  mistakes: (Mistake & { name: string; href: string })[];
}) {
  return (
    <Table
      label="The mistakes it was surest of"
      head={["Value", "Expected", "Given", "Confidence"]}
      textColumns={3}
    >
      {mistakes.map(({ name, href, path, expected, given, score }, at) => (
        <tr key={at}>
          <th scope="row" className="min-w-24 wrap-anywhere">
            <Link href={href} className="link inline-block py-0.5">
              <code>{breakable(path || "The whole answer")}</code>
            </Link>
            <div className="aside">{name}</div>
          </th>
          <td className="text min-w-16 wrap-anywhere">
            {expected ?? <span className="aside">nothing</span>}
          </td>
          <td className="text min-w-16 wrap-anywhere">{given}</td>
          <td>{percent(score)}</td>
        </tr>
      ))}
    </Table>
  );
}
