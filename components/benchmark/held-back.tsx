import { ActionForm } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import { scoreVersionAgain } from "./actions";

interface Props {
  slug: string;
  runs: number;
  reason?: string | null;
  canRetry: boolean;
}

export function HeldBack({ slug, runs, reason, canRetry }: Props) {
  if (!runs) return null;
  return (
    <Notice tone="warn">
      <p>
        {plural(runs, "run")} could not be scored against the next version, so the board stays on
        the present one. {reason}
      </p>
      {canRetry && (
        <ActionForm small action={scoreVersionAgain} fields={{ slug }} submit="Try again" />
      )}
    </Notice>
  );
}
