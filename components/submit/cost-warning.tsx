import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { count, plural } from "@/lib/display";

interface Props {
  withCost: number;
  /** Estimates make up for the costs that are not stated. */
  isEstimated: boolean;
  matched: number;
  /** Held by the form, so that it outlasts another check of the files. */
  total: string;
  onTotal(total: string): void;
}

export function CostWarning({ withCost, isEstimated, matched, total, onTotal }: Props) {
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
        <Field
          label="Total cost, $"
          name="totalCost"
          type="number"
          min={0}
          step="any"
          value={total}
          onChange={(event) => onTotal(event.target.value)}
          hint="For the whole run. It is spread over the documents by their pages."
        />
      </div>
    </Notice>
  );
}
