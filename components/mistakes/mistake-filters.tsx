import { X } from "lucide-react";
import { Link } from "@/components/ui/link";
import { QueryForm } from "@/components/ui/query-form";
import { varied, type Here } from "@/components/ui/url";
import { count } from "@/lib/display";
import type { MistakesQuery, MistakesView } from "@/lib/leaderboard/faults/read-mistakes";
import { resultsOf } from "@/lib/leaderboard/scores/runs";
import { MISTAKES } from "@/lib/mistakes/kinds";
import { Options } from "../ui/field";

type Option = [value: string, text: string];

function Choice(props: { label: string; name: string; value?: string; options: Option[] }) {
  const { label, name, value = "", options } = props;
  const isListed = options.some(([each]) => each === value);
  return (
    <label className="flex min-w-0 grow basis-40 flex-col gap-1 text-xs font-medium text-soft sm:max-w-72">
      {label}
      <select name={name} defaultValue={value} className="input text-sm font-normal text-ink">
        <Options options={options} />
        {!isListed && <option value={value}>{value} (0)</option>}
      </select>
    </label>
  );
}

interface Props {
  view: MistakesView;
  query: MistakesQuery;
  here: Here;
  /** The runs that it can be set against, by id and name. */
  others: Option[];
}

export function MistakeFilters({ view, query, here, others }: Props) {
  const { kind, field, since, change, way, verdict, document } = query;
  const kinds = view.kinds.map(([each, cells]): Option => [
    each,
    `${MISTAKES[each].label} (${count(cells)})`,
  ]);
  const fields = view.fields.flatMap(([each, cells]): Option[] =>
    each ? [[each, `${each} (${count(cells)})`]] : [],
  );
  const hasUnanswered = resultsOf(view.run, view.slice.positions).some(
    ({ status }) => status !== "scored",
  );
  const narrowed = Object.entries({
    way: way && `The answer ${way}`,
    verdict: verdict && `Only ${verdict} values`,
    answered: query.answered && hasUnanswered && "Only documents that it answered",
    document: document && `Only ${document}`,
  });
  // A habit and a verdict are parts of a kind, and so end when another is chosen.
  const anyKind = { ...here, query: { ...here.query, way: undefined, verdict: undefined } };
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap gap-2">
        <QueryForm here={anyKind} className="contents">
          <Choice label="Kind" name="kind" value={kind} options={[["", "Every kind"], ...kinds]} />
        </QueryForm>
        <QueryForm here={here} className="contents">
          <Choice
            label="Field"
            name="field"
            value={field}
            options={[["", "Every field"], ...fields]}
          />
          {others.length > 0 && (
            <Choice
              label="Changed since"
              name="since"
              value={since}
              options={[["", "No other run"], ...others]}
            />
          )}
          {since && (
            <Choice
              label="Change"
              name="change"
              value={change}
              options={[
                ["broken", "Broken"],
                ["fixed", "Fixed"],
              ]}
            />
          )}
        </QueryForm>
      </div>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {narrowed.map(
          ([name, text]) =>
            text && (
              <Link
                key={name}
                href={varied(here, { [name]: null })}
                className="button button-small max-w-full py-1 !whitespace-normal wrap-anywhere"
              >
                {text} <X aria-label="Remove this filter" className="size-3.5 shrink-0" />
              </Link>
            ),
        )}
      </div>
    </div>
  );
}
