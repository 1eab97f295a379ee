import type { ReactNode } from "react";

interface Props {
  label: ReactNode;
  value: ReactNode;
  /** Follows the value, such as its unit. */
  unit?: ReactNode;
  children?: ReactNode;
}

/** A card that gives one figure. */
export function Stat({ label, value, unit, children }: Props) {
  return (
    <div className="card space-y-1 p-3 max-lg:last:odd:col-span-2 sm:px-4.5 sm:py-4">
      <p className="text-xs text-soft">{label}</p>
      <p>
        <span className="mr-1 text-xl font-bold tracking-tight sm:text-2xl">{value}</span>{" "}
        {unit && <span className="inline-block text-xs text-soft">{unit}</span>}
      </p>
      {children && <div className="text-[13px] wrap-anywhere sm:text-sm">{children}</div>}
    </div>
  );
}

export function Stats({ label, children }: { label: string; children: ReactNode }) {
  return (
    <section
      aria-label={label}
      className="grid grid-cols-2 gap-2 sm:gap-3 lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none"
    >
      {children}
    </section>
  );
}
