import { count } from "@/lib/display";
import {
  DEFAULT_TOLERANCE,
  MATCHES,
  MATCHES_BY_KIND,
  type FieldWithRule,
  type Match,
} from "@/lib/own-benchmarks/rules/matches";

interface Props {
  rule: FieldWithRule;
  faults: number;
  isChanged: boolean;
  disabled: boolean;
  onChange(rule: FieldWithRule): void;
}

export function RuleRow({ rule, faults, isChanged, disabled, onChange }: Props) {
  const { field, kind, match, tolerance, critical } = rule;
  const offered = new Set<Match>([...MATCHES_BY_KIND[kind], ...(match ? [match] : [])]);
  const choose = (next: Match) =>
    onChange({
      ...rule,
      match: next,
      tolerance: next === "tolerance" ? DEFAULT_TOLERANCE : undefined,
    });
  return (
    <tr className={isChanged ? "bg-accent/5" : undefined}>
      <th scope="row" className="text wrap-anywhere">
        <code>{field}</code> <span className="aside">{kind}</span>
      </th>
      <td className="text">
        <div className="flex flex-wrap gap-1.5">
          <select
            aria-label={`What counts as right for ${field}`}
            value={match ?? ""}
            disabled={disabled}
            onChange={({ target }) => choose(target.value as Match)}
            className="input min-h-8 w-32 py-1 sm:w-44"
          >
            {!match && <option value="">As the schema says</option>}
            {[...offered].map((each) => (
              <option key={each} value={each}>
                {MATCHES[each]}
              </option>
            ))}
          </select>
          {match === "tolerance" && (
            <input
              type="number"
              min={0}
              step="any"
              aria-label={`Largest difference for ${field}`}
              defaultValue={tolerance}
              disabled={disabled}
              onChange={({ target }) => onChange({ ...rule, tolerance: Number(target.value) })}
              className="input min-h-8 w-24 py-1"
            />
          )}
        </div>
      </td>
      <td>
        <input
          type="checkbox"
          aria-label={`${field} is critical`}
          checked={critical}
          disabled={disabled}
          onChange={({ target }) => onChange({ ...rule, critical: target.checked })}
        />
      </td>
      <td className="wide">{count(faults)}</td>
    </tr>
  );
}
