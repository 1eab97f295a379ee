"use client";

import { createContext, use, useState } from "react";
import { useRouter } from "next/navigation";
import type { PickValues } from "@/components/reading/pick-form";
import { TruthCheck } from "@/components/reading/truth-check";
import { Notice } from "@/components/ui/notice";
import type { BenchmarkCheck } from "@/lib/formats/benchmark/check";
import { ActionForm, UNREACHABLE, type Action } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { accept, planAgain } from "./actions";

/** What is typed beside a plan of files. It outlives the plan, which more files replace. */
export interface Typed {
  name: string;
  picks?: PickValues;
  /** The schema as edited, and whether a plan has been asked for with it. */
  schema?: { text: string; isUsed: boolean };
}

export const TypedContext = createContext<[Typed, (typed: Typed) => void]>([
  { name: "" },
  () => {},
]);

export function SchemaEditor({ id, text, open }: { id: string; text: string; open?: boolean }) {
  const [typed, setTyped] = use(TypedContext);
  const shown = typed.schema?.text ?? text;
  const action: Action = async (form) => {
    const result = await planAgain(form);
    if (!result.error) setTyped({ ...typed, schema: { text: shown, isUsed: true } });
    return result;
  };
  return (
    <details open={open || typed.schema?.isUsed === false || undefined}>
      <summary className="link py-1">Edit the schema</summary>
      <ActionForm
        action={action}
        fields={{ id, json: JSON.stringify({ schema: shown }) }}
        submit="Use this schema"
      >
        <textarea
          aria-label="Schema"
          rows={14}
          spellCheck={false}
          value={shown}
          onChange={({ target }) =>
            setTyped({ ...typed, schema: { text: target.value, isUsed: false } })
          }
          className="input block w-full font-mono text-xs"
        />
      </ActionForm>
    </details>
  );
}

interface PicksProps {
  id: string;
  /** None if the files were refused, which a pick may mend. */
  check: BenchmarkCheck | undefined;
  picks: PickValues;
  /** Sheets that may hold the ground truth, where none was found. */
  sheets: string[];
}

/** How the ground truth was read. Another pick plans the same files again. */
export function Picks({ id, check, picks, sheets }: PicksProps) {
  const router = useRouter();
  const [typed, setTyped] = use(TypedContext);
  const [error, setError] = useState<string>();
  async function onPick(chosen: PickValues) {
    const given = Object.fromEntries(Object.entries(chosen).filter(([, value]) => value));
    const form = new FormData();
    form.set("id", id);
    form.set("json", JSON.stringify({ picks: given }));
    setTyped({ ...typed, picks: given });
    setError((await planAgain(form).catch(() => ({ error: UNREACHABLE }))).error);
    router.refresh();
  }
  return (
    <>
      {sheets.length > 0 && (
        <Notice>
          <p>Does a sheet hold the right answers? One of its columns must name the document.</p>
          {sheets.map((sheet) => (
            <button
              key={sheet}
              className="button mr-2 whitespace-normal"
              onClick={() => onPick({ ...picks, truthFiles: sheet })}
            >
              Use {sheet} as ground truth
            </button>
          ))}
        </Notice>
      )}
      <TruthCheck check={check} picks={picks} onPick={onPick} />
      {error && <Notice tone="bad">{error}</Notice>}
    </>
  );
}

export function NameField() {
  const [typed, setTyped] = use(TypedContext);
  return (
    <Field
      label="Name"
      maxLength={100}
      placeholder="Supplier invoices"
      value={typed.name}
      onChange={({ target }: { target: { value: string } }) =>
        setTyped({ ...typed, name: target.value })
      }
      className="sm:w-80"
    />
  );
}

export function AcceptFiles({ fields, isNew }: { fields: Record<string, string>; isNew: boolean }) {
  const [{ name, schema }] = use(TypedContext);
  const action: Action = async (form) => {
    if (schema?.isUsed === false)
      return {
        error: "You have edited the schema. Press “Use this schema” first, to see what it gives.",
      };
    return isNew && !name.trim() ? { error: "Give the benchmark a name first." } : accept(form);
  };
  return (
    <ActionForm
      primary
      action={action}
      fields={{ ...fields, name }}
      submit={isNew ? "Make the benchmark" : "Add them"}
    />
  );
}
