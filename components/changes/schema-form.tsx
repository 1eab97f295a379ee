"use client";

import type { ReactNode } from "react";
import { ActionForm, type Action } from "@/components/ui/action-form";
import { Section } from "@/components/ui/section";
import { planSchema } from "./actions";
import { useKept } from "./use-kept";

interface Props {
  slug: string;
  document: string;
  /** Of the schema as it is stored, and its text. */
  schemaKey: string;
  text: string;
  sharedBy: string;
  plan: ReactNode;
}

const UNTOUCHED: { text?: string; planned?: string } = {};

export function SchemaForm({ slug, document, schemaKey, text, sharedBy, plan }: Props) {
  const [kept, keep] = useKept(`schema ${slug} ${schemaKey}`, UNTOUCHED);
  const shown = kept.text ?? text;
  const action: Action = (form) => {
    keep({ text: shown, planned: shown });
    return planSchema(form);
  };
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
      <Section title="The schema" note={`It is shared by ${sharedBy}, and holds the rules too.`}>
        <textarea
          aria-label="Schema"
          rows={28}
          spellCheck={false}
          value={shown}
          onChange={({ target }) => keep({ text: target.value })}
          className="input block w-full font-mono text-xs"
        />
      </Section>
      <Section title="What would change">
        {plan && kept.text === kept.planned ? (
          plan
        ) : (
          <ActionForm
            primary
            action={action}
            fields={{ slug, document, schema: shown }}
            submit="Show what would change"
          />
        )}
      </Section>
    </div>
  );
}
