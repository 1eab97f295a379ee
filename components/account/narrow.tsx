import type { ReactNode } from "react";

export function Narrow({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="mx-auto mt-8 max-w-sm space-y-4">
      <h1>{title}</h1>
      {children}
    </div>
  );
}
