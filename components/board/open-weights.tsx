import { Square, SquareCheck } from "lucide-react";
import { Link } from "@/components/ui/link";
import { varied, type Here } from "@/components/ui/url";

export function OpenWeightsToggle({ isOn, here }: { isOn: boolean; here: Here }) {
  const Box = isOn ? SquareCheck : Square;
  return (
    <Link
      href={varied(here, { open: !isOn || null })}
      scroll={false}
      aria-current={isOn || undefined}
      title="Only the systems whose models can be downloaded and run by anyone."
      className="button"
    >
      <Box aria-hidden className={`size-3.5 ${isOn ? "text-accent" : "text-soft"}`} />
      Open weights
    </Link>
  );
}
