import { listed, plural } from "@/lib/display";
import { keyOfField, MATCHES, type FieldWithRule } from "@/lib/gold/rules/matches";

const MAX_SHOWN = 6;
const MAX_GROUPS = 3;

const quoted = (texts: string[]) => listed(texts.map((text) => `“${text}”`));

function inWords(rule: FieldWithRule): string {
  const { match, tolerance, dateOrder, same = [], ignoreStart, ignoreEnd } = rule;
  const parts = [
    match && MATCHES[match].toLowerCase(),
    match === "tolerance" && tolerance !== undefined && `at most ${tolerance} apart`,
    dateOrder,
    ignoreStart?.length && `ignore ${quoted(ignoreStart)} at the start`,
    ignoreEnd?.length && `ignore ${quoted(ignoreEnd)} at the end`,
    ...same.slice(-MAX_GROUPS).map((group) => `${quoted(group)} are the same`),
    rule.critical && "critical",
  ];
  return parts.filter(Boolean).join("; ");
}

/** The rules that a plan would save. It may have been asked for elsewhere, as from a habit. */
export function PlannedRules({ rules }: { rules: FieldWithRule[] }) {
  return (
    <ul
      aria-label="The new rules"
      className="rounded-control bg-wash p-3 text-[13px] wrap-anywhere"
    >
      {rules.slice(0, MAX_SHOWN).map((rule) => (
        <li key={keyOfField(rule)}>
          <code>{rule.field}</code>: {inWords(rule)}.
        </li>
      ))}
      {rules.length > MAX_SHOWN && <li>And {plural(rules.length - MAX_SHOWN, "more field")}.</li>}
    </ul>
  );
}
