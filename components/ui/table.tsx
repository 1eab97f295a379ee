import type { ReactNode } from "react";

interface Props {
  label: string;
  /** The first `textColumns` hold text; the rest hold numbers. */
  head?: ReactNode[];
  textColumns?: number;
  /** For a header that needs attributes of its own. */
  headRow?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A ruled table that scrolls sideways where it must. */
export function Table({ label, head, headRow, textColumns = 1, className = "", children }: Props) {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className={`data ${className}`} aria-label={label}>
        <thead>
          <tr>
            {headRow}
            {head?.map((content, at) => (
              <th key={at} scope="col" className={at < textColumns ? "text" : undefined}>
                {content}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
