import { percent } from "@/lib/display";

/** How sure a system was of a value, to stand beside its verdict. */
export function CellScore({ score }: { score: number | undefined }) {
  if (score === undefined) return null;
  return (
    <>
      <span className="rounded-md bg-wash px-1 font-sans whitespace-nowrap text-soft">
        {percent(score)} sure
      </span>{" "}
    </>
  );
}
