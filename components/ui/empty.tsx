import type { ReactNode } from "react";

export function Empty({
  title,
  level = 3,
  children,
}: {
  title: string;
  level?: 1 | 2 | 3;
  children?: ReactNode;
}) {
  const Heading = `h${level}` as const;
  return (
    <div
      className={`space-y-2 rounded-card border border-dashed border-edge/60 p-6 sm:p-10 text-center ${level === 1 ? "mx-auto mt-16 max-w-xl" : ""}`}
    >
      <Heading>{title}</Heading>
      <div className="space-y-2 text-soft">{children}</div>
    </div>
  );
}
