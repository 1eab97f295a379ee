import type { ReactNode } from "react";

interface Column {
  heading: ReactNode;
  className: string;
}

/** A heading whose column has the classes `text`, `wide` or `pinned`, or a width. */
export const column = (heading: ReactNode, className: string): Column => ({ heading, className });

/** The heading of a column that shows none. */
export const unseen = (heading: string) => <span className="sr-only">{heading}</span>;

const isColumn = (each: ReactNode | Column): each is Column =>
  Object.hasOwn(Object(each), "heading");

interface Props {
  label: string;
  /** Those that are false are left out. The first `textColumns` hold text, and the rest numbers. */
  head?: (ReactNode | Column)[];
  textColumns?: number;
  /** For a header that needs attributes of its own. */
  headRow?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A ruled table that scrolls sideways where it must. */
export function Table({ label, head, headRow, textColumns = 1, className = "", children }: Props) {
  const columns = head
    ?.filter((each) => each !== false)
    .map((each, at) => (isColumn(each) ? each : column(each, at < textColumns ? "text" : "")));
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className={`data ${className}`} aria-label={label}>
        <thead>
          <tr>
            {headRow}
            {columns?.map(({ heading, className }, at) => (
              <th key={at} scope="col" className={className || undefined}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
