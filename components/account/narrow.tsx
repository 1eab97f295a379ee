import type { ReactNode } from "react";

export function Narrow({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="card mx-auto max-w-md space-y-4 sm:mt-10 sm:p-8">
      <h1 className="text-xl">{title}</h1>
      {children}
    </div>
  );
}
