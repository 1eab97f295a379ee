import { useSearchParams } from "next/navigation";
import { useCallback, useRef, useState } from "react";
import { messageOf } from "@/lib/errors";
import { blockOf } from "@/lib/leaderboard/cells/blocks";
import type { Cursor, TableRow, TablesView } from "@/lib/leaderboard/cells/schemas";
import { apiUrl, viewIn, type Subject, type View } from "./addresses";
import { fetchJson, useJson, type Loaded } from "./use-json";

const TYPING_MS = 150;

/** The part of the state that belongs to one answer, and ends with it. */
interface Session {
  of: TablesView | undefined;
  view: View;
  cursor: Cursor | undefined;
  /** Blocks of rows that came later, by their table and first row. */
  blocks: Record<string, TableRow[]>;
  error?: string;
}

const sessionOf = (of: TablesView | undefined, view: View): Session => ({
  of,
  view,
  cursor: of?.found ?? undefined,
  blocks: {},
});

/**
 * A document's tables, their rows as far as they have been seen, and the cursor in them. The view is
 * read from the address, since after Back the server's props are those of the first visit.
 */
export function useTables(subject: Subject, first: Loaded<TablesView>) {
  const params = useSearchParams();
  const [view, setView] = useState(() => viewIn((name) => params.get(name), subject));
  const url = apiUrl("tables", subject, { ...view });
  const { value, error, loading } = useJson(url, first, view.search ? TYPING_MS : 0);
  const [session, setSession] = useState(() => sessionOf(value, view));
  if (session.of !== value) setSession(sessionOf(value, view));
  const { of: answer, cursor, blocks } = session;
  const filter = { verdict: session.view.verdict, search: session.view.search };

  const update = useCallback(
    (change: (now: Session) => Partial<Session>) =>
      setSession((now) => (now.of === answer ? { ...now, ...change(now) } : now)),
    [answer],
  );

  function blockAt(table: string, row: number): TableRow[] | undefined {
    const offset = row - (row % blockOf(table));
    const given = answer?.tables.find(({ key }) => key === table);
    return given?.offset === offset && given.rows.length
      ? given.rows
      : blocks[`${offset} ${table}`];
  }

  const rowAt = (table: string, row: number) => blockAt(table, row)?.[row % blockOf(table)];

  const pending = useRef(new Set<string>());
  /** Fetches the block that holds a row, unless it is here or on its way. */
  function load(table: string, row: number) {
    const offset = row - (row % blockOf(table));
    const address = apiUrl("tables", subject, { ...filter, table, offset });
    if (blockAt(table, row) || pending.current.has(address)) return;
    pending.current.add(address);
    fetchJson<TablesView>(address)
      .then(({ tables }) =>
        update((now) => ({
          blocks: { ...now.blocks, [`${offset} ${table}`]: tables[0]?.rows ?? [] },
          error: undefined,
        })),
      )
      .catch((error: unknown) => update(() => ({ error: messageOf(error) })))
      .finally(() => pending.current.delete(address));
  }

  const chosen =
    cursor && rowAt(cursor.table, cursor.row)?.cells.find(({ column }) => column === cursor.column);
  const moveTo = (next: Cursor | undefined) => update(() => ({ cursor: next }));

  function show(next: Partial<View>) {
    const wanted = { ...view, cell: undefined, ...next };
    // The same address brings no new answer, so its cell is chosen again here.
    if (apiUrl("tables", subject, wanted) === url) moveTo(answer?.found ?? undefined);
    setView(wanted);
  }

  function toFault(step: "next" | "previous") {
    fetchJson<TablesView>(apiUrl("tables", subject, { ...filter, cell: chosen?.index, step })).then(
      ({ found }) => {
        if (!found) return;
        if (answer?.tables.some(({ key }) => key === found.table)) moveTo(found);
        else show({ cell: found.index });
      },
      (error: unknown) => update(() => ({ error: messageOf(error) })),
    );
  }

  const actions = { rowAt, load, moveTo, show, toFault };
  return { view, answer, cursor, chosen, loading, error: error ?? session.error, ...actions };
}

export type TablesState = ReturnType<typeof useTables>;
