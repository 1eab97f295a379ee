import { AmountField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { count, plural } from "@/lib/display";
import type { Checked } from "./use-upload";

interface Props {
  checked: Checked;
  /** The share of documents that must have a cost. */
  least: number;
  /** Held by the form, so that it outlasts another check of the files. */
  total: string;
  onTotal(total: string): void;
}

export function CostWarning({ checked: { check, matched }, least, total, onTotal }: Props) {
  const { withCost, withEstimate = 0 } = check;
  const lacksCost = withCost / matched < least;
  if (!lacksCost) return null;
  const isEstimated = (withCost + withEstimate) / matched >= least;
  return (
    <Notice tone="warn">
      <p>
        <b>
          {withCost
            ? `Only ${count(withCost)} of ${plural(matched, "document")} ${withCost === 1 ? "states" : "state"} a cost.`
            : "The files state no cost."}
        </b>{" "}
        {isEstimated ? "Its cost is estimated from its tokens" : "The run stays off the cost chart"}{" "}
        unless you give its total.
      </p>
      <div className="max-w-xs">
        <AmountField
          label="Total cost, $"
          name="totalCost"

          value={total}
          onText={onTotal}
          hint="For the whole run. It is spread over the documents by their pages."
        />
      </div>
    </Notice>
  );
}
