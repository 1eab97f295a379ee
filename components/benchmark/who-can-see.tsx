import { Lock } from "lucide-react";

export function WhoCanSee({ children }: { children: string }) {
  return (
    <p className="flex gap-2 text-soft">
      <Lock aria-hidden className="mt-0.5 size-4 shrink-0" />
      {children}
    </p>
  );
}
