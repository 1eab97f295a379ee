"use client";

import { useState, type FocusEvent } from "react";
import { Field } from "@/components/ui/field";

export type PickValues = Partial<Record<string, string>>;

export interface PickField {
  name: string;
  label: string;
  hint: string;
  /** What the files suggest. */
  choices: string[];
  /** Nothing but a choice can be given. */
  isClosed?: boolean;
}

interface Props {
  fields: PickField[];
  picks: PickValues;
  /** The files need a pick, so the fields are not folded away. */
  isNeeded: boolean;
  onPick(picks: PickValues): void;
}

/** Overrules how files were read. It is no form element, so that it can stand inside one. */
export function PickForm({ fields, picks, isNeeded, onPick }: Props) {
  const [typed, setTyped] = useState<PickValues>({});
  const values = { ...picks, ...typed };
  function pick(changed: PickValues = {}) {
    const all = Object.entries({ ...values, ...changed }).map(([name, value]) => [
      name,
      value?.trim(),
    ]);
    setTyped({});
    onPick(Object.fromEntries(all.filter(([, value]) => value)));
  }

  /** What the fields say must be what was read, by the time that another button is pressed. */
  function onBlur({ currentTarget, relatedTarget }: FocusEvent) {
    const hasLeft = document.hasFocus() && !currentTarget.contains(relatedTarget);
    const hasChanged = Object.entries(typed).some(([name, text]) => text !== (picks[name] ?? ""));
    if (hasLeft && hasChanged) pick();
  }

  const choicesOf = ({ name, label, choices }: PickField) => (
    <div role="group" aria-label={`Choices for: ${label}`} className="flex flex-wrap gap-1.5">
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={values[name] === choice}
          className="button button-small h-auto max-w-full whitespace-normal wrap-anywhere aria-pressed:border-accent aria-pressed:text-accent"
          onClick={() => pick({ [name]: values[name] === choice ? "" : choice })}
        >
          {choice}
        </button>
      ))}
    </div>
  );

  return (
    <details open={isNeeded || Object.values(picks).some(Boolean)} onBlur={onBlur}>
      <summary className="link py-1">Read the files another way</summary>
      <div className="mt-2 space-y-3">
        {fields.map((field) => (
          <div key={field.name} className="space-y-1.5">
            {field.isClosed ? (
              <p className="text-[13px] font-medium">
                {field.label} <span className="text-xs font-normal text-soft">{field.hint}</span>
              </p>
            ) : (
              <Field
                label={field.label}
                hint={field.hint}
                maxLength={200}
                value={values[field.name] ?? ""}
                onText={(text) => setTyped({ ...typed, [field.name]: text })}
                onKeyDown={(event) => {
                  if (event.key !== "Enter") return;
                  event.preventDefault();
                  pick();
                }}
              />
            )}
            {field.choices.length > 0 && choicesOf(field)}
          </div>
        ))}
        <button type="button" className="button button-small" onClick={() => pick()}>
          Read again
        </button>
      </div>
    </details>
  );
}
