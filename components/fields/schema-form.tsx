"use client";

import { useKept } from "@/components/changes/use-kept";
import type { Action } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { planFields } from "./actions";
import { NOTHING, schemaKey, tableKey, typedIn, type EditorProps, type Kept } from "./editor";
import { SaveBar } from "./save-bar";

interface Props extends EditorProps {
  text: string;
  mayChange: boolean;
}

export function SchemaForm({ slug, set, from, text, isAtStake, mayChange, plan }: Props) {
  const [kept, keep] = useKept<Kept<string>>(schemaKey(slug, set), NOTHING);
  const [table] = useKept<Kept<unknown>>(tableKey(slug, set), NOTHING);
  const shown = typedIn(kept, from) ?? text;
  const showsPlan = !!plan && (kept.isPlanned || shown === text);
  const action: Action = async (form) => {
    form.set("json", JSON.stringify({ set, from, text: shown }));
    form.set("view", "json");
    const result = await planFields(form);
    if (!result.error) keep({ value: shown, from, isPlanned: true });
    return result;
  };
  return (
    <>
      {showsPlan && plan}
      {!!typedIn(table, from) && (
        <Notice tone="warn">
          The table has changes that are not saved, and so not shown here.
        </Notice>
      )}
      <Section
        title="The same fields as JSON Schema"
        note="It holds the rules too. Whatever the table cannot show is kept when you edit there."
      >
        <textarea
          aria-label="Schema"
          rows={28}
          spellCheck={false}
          readOnly={!mayChange}
          value={shown}
          onChange={({ target }) => keep({ value: target.value, from })}
          className="input block w-full font-mono text-xs"
        />
      </Section>
      {shown !== text && !showsPlan && (
        <SaveBar {...{ slug, isAtStake, action }} onUndo={() => keep(undefined)} />
      )}
    </>
  );
}
