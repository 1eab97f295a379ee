"use client";

import { useState, type ReactNode } from "react";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { useHydrated } from "@/components/ui/use-hydrated";
import { count, plural } from "@/lib/display";
import { keyOfField, ruleOf, type FieldWithRule } from "@/lib/gold/rules/matches";
import { planRules } from "./actions";
import { RuleRow } from "./rule-row";
import { useKept } from "./use-kept";

const MAX_SHOWN = 60;

interface Props {
  slug: string;
  /** Those with most mistakes first. */
  fields: { rule: FieldWithRule; faults: number | undefined }[];
  mayChange: boolean;
  /** The plan of what was last sent, if the address names one. */
  plan: ReactNode;
}

/** Each edit with the rule that it was made to, and whether a plan has been asked for since. */
interface Kept {
  edits: Record<string, { from: FieldWithRule; to: FieldWithRule }>;
  isPlanned?: boolean;
}

const NOTHING: Kept = { edits: {} };

const isSame = (a: FieldWithRule, b: FieldWithRule) =>
  JSON.stringify(ruleOf(a)) === JSON.stringify(ruleOf(b));

export function RulesForm({ slug, fields, mayChange, plan }: Props) {
  const [kept, keep] = useKept(`rules ${slug}`, NOTHING);
  const [search, setSearch] = useState("");
  const disabled = !useHydrated() || !mayChange;
  // An edit ends once its field has another rule, as it does when the edit is saved.
  function editedOf(rule: FieldWithRule): FieldWithRule {
    const edit = kept.edits[keyOfField(rule)];
    return edit && isSame(edit.from, rule) ? edit.to : rule;
  }
  const rules = fields.flatMap(({ rule }) => (isSame(editedOf(rule), rule) ? [] : editedOf(rule)));
  const hasFaults = fields[0]?.faults !== undefined;
  const matching = fields.filter(({ rule }) =>
    rule.field.toLowerCase().includes(search.toLowerCase()),
  );

  async function propose(form: FormData): Promise<ActionResult> {
    form.set("json", JSON.stringify({ rules }));
    const result = await planRules(form);
    if (!result.error) keep({ ...kept, isPlanned: true });
    return result;
  }
  const showsPlan = !!plan && (kept.isPlanned || !rules.length);

  const searchBox = fields.length > MAX_SHOWN / 4 && (
    <input
      type="search"
      aria-label="Search fields"
      placeholder="Search fields"
      value={search}
      onChange={({ target }) => setSearch(target.value)}
      className="input"
    />
  );
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
      <Section
        title="What counts as right"
        note="Same meaning ignores case, spacing, punctuation, and the way that dates, amounts and names are written. Critical fields get a figure of their own."
        aside={searchBox}
      >
        <Table
          label="Rules"
          headRow={
            <>
              <th scope="col" className="text">
                Field
              </th>
              <th scope="col" className="text">
                Counts as right
              </th>
              <th scope="col">Critical</th>
              {hasFaults && (
                <th scope="col" className="wide">
                  Mistakes now
                </th>
              )}
            </>
          }
        >
          {matching.slice(0, MAX_SHOWN).map(({ rule, faults }) => {
            const key = keyOfField(rule);
            const shown = editedOf(rule);
            return (
              <RuleRow
                key={key}
                rule={shown}
                isChanged={!isSame(shown, rule)}
                onChange={(to) => keep({ edits: { ...kept.edits, [key]: { from: rule, to } } })}
                {...{ faults, disabled }}
              />
            );
          })}
        </Table>
        {matching.length > MAX_SHOWN && (
          <p className="aside">
            These are the {MAX_SHOWN} with most mistakes, of {count(matching.length)}. Search to
            find the others.
          </p>
        )}
      </Section>
      {mayChange && (
        <div className="lg:sticky lg:top-4">
          <Section
            title="What would change"
            note={
              rules.length
                ? `You have changed ${plural(rules.length, "field")}.`
                : !plan && "Change a rule, and see what it does before you save it."
            }
          >
            {showsPlan
              ? plan
              : rules.length > 0 && (
                  <div className="flex flex-wrap items-start gap-2">
                    <ActionForm
                      primary
                      action={propose}
                      fields={{ slug }}
                      submit="Show what would change"
                    />
                    <button type="button" className="button" onClick={() => keep(undefined)}>
                      Undo my changes
                    </button>
                  </div>
                )}
          </Section>
        </div>
      )}
    </div>
  );
}
