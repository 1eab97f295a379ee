import { ProgressBar } from "@/components/ui/progress";

export function Sending({ sent, total }: { sent: number; total: number }) {
  if (sent >= total) return <ProgressBar label="Reading the files…" />;
  const label = `Uploading: ${Math.floor((100 * sent) / total)}%`;
  return <ProgressBar label={label} done={sent} total={total} />;
}
