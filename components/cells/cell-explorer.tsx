import { Notice } from "@/components/ui/notice";
import { first, type Query } from "@/components/ui/url";
import type { Viewer } from "@/lib/accounts/viewer";
import { isUserError } from "@/lib/errors";
import { readCells, readTables } from "@/lib/leaderboard/cells/read-cells";
import { explainOrThrow } from "@/lib/runtime/outage-status";
import { apiUrl, cellQuery, viewIn } from "./addresses";
import { Explorer, type ExplorerProps } from "./explorer";

type Props = ExplorerProps & { viewer: Viewer; query: Query };

async function readFirst({ viewer, query, slug, document, version, submissions }: Props) {
  const subject = { slug, document, version, ids: submissions.map(({ id }) => id) };
  const view = viewIn((name) => first(query[name]), subject);
  const value = await readTables(viewer, slug, { ...subject, ...view });
  const tables = { url: apiUrl("tables", subject, { ...view }), value };
  if (!value.found) return { tables };
  const around = cellQuery(value.found.index);
  const cell = await readCells(viewer, slug, { ...subject, ...around });
  return { tables, cell: { url: apiUrl("cells", subject, around), value: cell } };
}

/** A document's tables come with the page, so that nothing moves once it is drawn. */
export async function CellExplorer({ viewer, query, ...props }: Props) {
  const read = await readFirst({ viewer, query, ...props }).catch(explainOrThrow);
  if (isUserError(read)) return <Notice tone="bad">{read.message}</Notice>;
  return <Explorer key={props.document} {...props} first={read} />;
}
