"use client";

import { ActionForm, type Action } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { MAX_KIND_LENGTH } from "@/lib/formats/names/tags";
import { planAgain } from "./actions";

/** Offers the kinds that there are, and takes the name of a new one. */
export function KindField({ label, kinds }: { label: string; kinds: string[] }) {
  return (
    <Field
      label={label}
      name="kind"
      suggestions={kinds}
      required
      maxLength={MAX_KIND_LENGTH}
      placeholder={kinds.length ? "Choose one, or name a new one" : "Such as Credit notes"}
      autoComplete="off"
      className="w-64"
    />
  );
}

/** Plans a change's files again, with all the new documents of one kind. */
export function OneKindForm({ id, kinds }: { id: string; kinds: string[] }) {
  const action: Action = (form) => {
    form.set("json", JSON.stringify({ kinds: { kind: form.get("kind") } }));
    return planAgain(form);
  };
  return (
    <ActionForm small action={action} fields={{ id }} submit="Use this kind">
      <KindField label="Kind of the new documents" kinds={kinds} />
    </ActionForm>
  );
}
