import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { count, day, dollars } from "@/lib/display";
import type { listOutputs } from "@/lib/submissions/outputs";
import { removeSystem, setPrice } from "./actions";

export function SystemsList({
  benchmark: { slug },
  outputs,
  documents,
}: Awaited<ReturnType<typeof listOutputs>>) {
  return (
    <ul aria-label="Systems" className="divide-y divide-rule">
      {outputs.map(
        ({ id, system, matched, error, pagePrice, mayEdit, stamp, sentBy, sentAt, isRunHere }) => (
          <li
            key={id}
            className="flex flex-wrap items-start gap-x-3 gap-y-2 py-3 first:pt-0 last:pb-0"
          >
            <div className="min-w-0 grow basis-40 wrap-anywhere">
              <Link href={`/submissions/${id}`} className="quiet-link font-semibold">
                {system}
              </Link>
              <p className={`text-xs ${error ? "text-bad" : "text-soft"}`}>
                {error ??
                  (matched === undefined
                    ? "Being scored"
                    : `${isRunHere ? "Answers for" : "Files for"} ${count(Math.min(matched, documents))} of ${count(documents)}`)}
                {!mayEdit &&
                  pagePrice !== null &&
                  `, at ${dollars(1000 * pagePrice)} per 1,000 pages`}
              </p>
              <p className="aside">
                {isRunHere ? "Run here" : "Sent"} by {sentBy} on{" "}
                <span className="whitespace-nowrap">{day(sentAt)}</span>
              </p>
            </div>
            {mayEdit && (
              <>
                {!isRunHere && (
                  <ActionForm small action={setPrice} fields={{ id, stamp }} submit="Save price">
                    <input
                      name="pagePrice"
                      type="number"
                      min={0}
                      step="any"
                      aria-label={`Dollars a page for ${system}`}
                      placeholder="$ a page"
                      defaultValue={pagePrice ?? ""}
                      className="input mr-2 mb-0 min-h-7 w-24 py-0.5 text-xs"
                    />
                  </ActionForm>
                )}
                <ActionForm
                  small
                  action={removeSystem}
                  fields={{ slug, id }}
                  submit="Remove"
                  confirm={`Delete the outputs of ${system} for good?`}
                />
              </>
            )}
          </li>
        ),
      )}
    </ul>
  );
}
