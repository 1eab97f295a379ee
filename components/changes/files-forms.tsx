"use client";

import { createContext, use, useState } from "react";
import { useRouter } from "next/navigation";
import type { PickValues } from "@/components/reading/pick-form";
import { TruthCheck } from "@/components/reading/truth-check";
import { Notice } from "@/components/ui/notice";
import type { BenchmarkCheck } from "@/lib/formats/benchmark/check";
import { type Action, ActionForm, callAction } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { lastStep } from "@/lib/formats/disk/paths";
import { accept, planAgain } from "./actions";

/** What is typed beside a plan of files. It outlives the plan, which more files replace. */
export interface Typed {
  name: string;
  picks?: PickValues;
}

export const TypedContext = createContext<[Typed, (typed: Typed) => void]>([
  { name: "" },
  () => {},
]);

/** The one name or folder that picks all of these files, if there is one. */
function placeOfAll(names: string[]): string | undefined {
  const [first = ""] = names;
  if (names.every((name) => lastStep(name) === lastStep(first))) return lastStep(first);
  if (names.every((name) => !name.includes("/"))) return ".";
  const folders = [...first.matchAll(/\//g)].map(({ index }) => first.slice(0, index));
  return folders.findLast((folder) => names.every((name) => name.startsWith(`${folder}/`)));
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
  const together = sheets.length > 1 && placeOfAll(sheets);
  async function onPick(chosen: PickValues) {
    const given = Object.fromEntries(Object.entries(chosen).filter(([, value]) => value));
    setTyped({ ...typed, picks: given });
    const result = await callAction(planAgain, { id, json: JSON.stringify({ picks: given }) });
    setError(result.error);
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
          {together && (
            <button className="button" onClick={() => onPick({ ...picks, truthFiles: together })}>
              Use them all
            </button>
          )}
        </Notice>
      )}
      <TruthCheck check={check} picks={picks} onPick={onPick} />
      {error && <Notice tone="bad">{error}</Notice>}
    </>
  );
}

export function BenchmarkName() {
  const [typed, setTyped] = use(TypedContext);
  return (
    <Field
      label="Name"
      maxLength={100}
      placeholder="Supplier invoices"
      value={typed.name}
      onText={(text) => setTyped({ ...typed, name: text })}
      className="sm:w-80"
    />
  );
}

export function AcceptFiles({ fields, isNew }: { fields: Record<string, string>; isNew: boolean }) {
  const [{ name }] = use(TypedContext);
  const action: Action = async (form) =>
    isNew && !name.trim() ? { error: "Give the benchmark a name first." } : accept(form);
  return (
    <ActionForm
      primary
      action={action}
      fields={{ ...fields, name }}
      submit={isNew ? "Make the benchmark" : "Add them"}
    />
  );
}
