"use client";

import { useState } from "react";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { useHydrated } from "@/components/ui/use-hydrated";
import { count, plural } from "@/lib/display";
import { keyOfField, type FieldWithRule } from "@/lib/own-benchmarks/rules/matches";
import type { RulesPreview as Preview } from "@/lib/own-benchmarks/rules/preview-rules";
import { keepRules, tryRules } from "./actions";
import { RuleRow } from "./rule-row";
import { RulesPreview } from "./rules-preview";

const MAX_SHOWN = 60;

interface Props {
  slug: string;
  /** Those with most mistakes first. */
  fields: { rule: FieldWithRule; faults: number }[];
  stamp: string;
  mayChange: boolean;
}

const isSame = (a: FieldWithRule, b: FieldWithRule) =>
  a.match === b.match && a.tolerance === b.tolerance && a.critical === b.critical;

export function RulesForm({ slug, fields, stamp, mayChange }: Props) {
  const [changed, setChanged] = useState<Record<string, FieldWithRule>>({});
  const [search, setSearch] = useState("");
  const [tried, setTried] = useState<{ json: string; preview: Preview }>();
  const disabled = !useHydrated() || !mayChange;
  const rules = fields.flatMap(({ rule }) => {
    const next = changed[keyOfField(rule)];
    return next && !isSame(next, rule) ? next : [];
  });
  const json = JSON.stringify({ rules, stamp });
  const matching = fields.filter(({ rule }) =>
    rule.field.toLowerCase().includes(search.toLowerCase()),
  );

  async function preview(form: FormData): Promise<ActionResult> {
    const result = await tryRules(form);
    setTried(result.preview && { json, preview: result.preview });
    return { error: result.error };
  }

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
              <th scope="col" className="wide">
                Mistakes now
              </th>
            </>
          }
        >
          {matching.slice(0, MAX_SHOWN).map(({ rule, faults }) => {
            const key = keyOfField(rule);
            const shown = changed[key] ?? rule;
            return (
              <RuleRow
                key={key}
                rule={shown}
                isChanged={!isSame(shown, rule)}
                onChange={(next) => setChanged({ ...changed, [key]: next })}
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
                : "Change a rule, and see what it does before you save it."
            }
          >
            {tried?.json === json ? (
              <>
                <RulesPreview preview={tried.preview} />
                <ActionForm
                  key="save"
                  primary
                  action={keepRules}
                  fields={{ slug, json }}
                  submit="Save as a new version"
                />
              </>
            ) : (
              rules.length > 0 && (
                <ActionForm
                  primary
                  action={preview}
                  fields={{ slug, json }}
                  submit="Show what would change"
                />
              )
            )}
          </Section>
        </div>
      )}
    </div>
  );
}
