import { useState } from "react";
import { Field, Options, Select } from "@/components/ui/field";
import { count } from "@/lib/display";
import { MATCHES, MATCHES_BY_KIND, type FieldWithRule, type Match } from "@/lib/gold/rules/matches";

interface Props {
  rule: FieldWithRule;
  /** Not known where answers are hidden. */
  faults: number | undefined;
  isChanged: boolean;
  disabled: boolean;
  onChange(rule: FieldWithRule): void;
}

const linesOf = (text: string) => text.split("\n").filter((line) => line.trim());

const orNone = <T,>(list: T[]) => (list.length ? list : undefined);

function Choice<T extends string>(props: {
  label: string;
  value: T | undefined;
  options: Record<T, string>;
  disabled: boolean;
  onChange(value: T | undefined): void;
}) {
  return (
    <Select
      label={props.label}
      value={props.value ?? ""}
      disabled={props.disabled}
      onChange={({ target }) => props.onChange((target.value || undefined) as T | undefined)}
      options={[["", "As usual"], ...Object.entries<string>(props.options)]}
      className="w-full"
    />
  );
}

function Conventions({ rule, disabled, onChange }: Pick<Props, "rule" | "disabled" | "onChange">) {
  const marks = (
    <Choice
      label="Printed numbers have"
      value={rule.decimalMark}
      options={{ ".": "A decimal point, as in 1,250.50", ",": "A decimal comma, as in 1.250,50" }}
      disabled={disabled}
      onChange={(decimalMark) => onChange({ ...rule, decimalMark })}
    />
  );
  if (rule.kind === "number") return marks;
  const texts = (
    label: string,
    hint: string,
    lines: string[] | undefined,
    read: (lines: string[]) => Partial<FieldWithRule>,
  ) => (
    <Field
      multiline
      rows={2}
      {...{ label, hint, disabled }}
      defaultValue={lines?.join("\n")}
      onText={(text) => onChange({ ...rule, ...read(linesOf(text)) })}
    />
  );
  const groupOf = (line: string) => line.split("=").flatMap((text) => text.trim() || []);
  return (
    <>
      {texts(
        "Texts that count as the same",
        "One group a line, such as BOP = Businessowners.",
        rule.same?.map((group) => group.join(" = ")),
        (lines) => ({ same: orNone(lines.map(groupOf)) }),
      )}
      <Choice
        label="A date such as 03/04/2025 is"
        value={rule.dateOrder}
        options={{ "day first": "Day first: 3 April", "month first": "Month first: March 4" }}
        disabled={disabled}
        onChange={(dateOrder) => onChange({ ...rule, dateOrder })}
      />
      {texts("Starts to ignore", "One a line, such as Unit.", rule.ignoreStart, (lines) => ({
        ignoreStart: orNone(lines),
      }))}
      {texts("Endings to ignore", "One a line, such as Ltd.", rule.ignoreEnd, (lines) => ({
        ignoreEnd: orNone(lines),
      }))}
    </>
  );
}

export function RuleRow({ rule, faults, isChanged, disabled, onChange }: Props) {
  const { field, kind, match, tolerance, critical } = rule;
  const [isOpen, setOpen] = useState(false);
  const offered = new Set<Match>([...MATCHES_BY_KIND[kind], ...(match ? [match] : [])]);
  const stated = [
    rule.dateOrder,
    rule.decimalMark,
    rule.same,
    rule.ignoreStart,
    rule.ignoreEnd,
  ].filter(Boolean);
  const tint = isChanged ? "bg-accent/5" : undefined;
  return (
    <>
      <tr className={tint}>
        <th scope="row" className="wrap-anywhere">
          <code>{field}</code> <span className="aside">{kind}</span>
        </th>
        <td className="text">
          <div className="flex flex-wrap items-center gap-1.5">
            <select
              aria-label={`What counts as right for ${field}`}
              value={match ?? ""}
              disabled={disabled}
              onChange={({ target }) =>
                onChange({ ...rule, match: target.value as Match, tolerance: undefined })
              }
              className="input min-h-8 w-32 py-1 sm:w-44"
            >
              {!match && <option value="">As the schema says</option>}
              <Options options={[...offered].map((each) => [each, MATCHES[each]])} />
            </select>
            {match === "tolerance" && (
              <input
                type="number"
                min={0}
                step="any"
                aria-label={`Largest difference for ${field}`}
                placeholder="0.001"
                value={tolerance ?? ""}
                disabled={disabled}
                onChange={({ target }) =>
                  onChange({ ...rule, tolerance: target.value ? Number(target.value) : undefined })
                }
                className="input min-h-8 w-24 py-1"
              />
            )}
            {kind !== "yes or no" && match !== "skip" && (
              <button
                type="button"
                aria-expanded={isOpen}
                aria-label={`More rules for ${field}`}
                onClick={() => setOpen(!isOpen)}
                className="link py-1 text-xs"
              >
                More{stated.length > 0 && ` (${stated.length})`}
              </button>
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
        {faults !== undefined && <td className="wide">{count(faults)}</td>}
      </tr>
      {isOpen && (
        <tr className={tint}>
          <td colSpan={4} className="text whitespace-normal">
            <div
              role="group"
              aria-label={`More rules for ${field}`}
              className="grid gap-3 py-1 sm:grid-cols-2"
            >
              <Conventions {...{ rule, disabled, onChange }} />
            </div>
          </td>
        </tr>
      )}
    </>
  );
}
