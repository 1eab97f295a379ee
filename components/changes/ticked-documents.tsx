"use client";

import { useRef, useState, type ReactNode } from "react";
import { ActionForm, type Action } from "@/components/ui/action-form";
import { plural } from "@/lib/display";
import { planRemoval, planSorting } from "./actions";
import { KindField } from "./kinds-form";

interface Props {
  slug: string;
  kinds: string[];
  /** A table with a checkbox for each document. */
  children: ReactNode;
}

/** What can be done to the documents that are ticked. */
export function TickedDocuments({ slug, kinds, children }: Props) {
  const table = useRef<HTMLDivElement>(null);
  const [ticked, setTicked] = useState<string[]>([]);
  const boxes = () => [...table.current!.querySelectorAll<HTMLInputElement>("[name=document]")];
  const count = () => setTicked(boxes().flatMap(({ checked, value }) => (checked ? value : [])));

  function tick(holds: (name: string) => boolean) {
    for (const box of boxes()) box.checked = holds(box.value.toLowerCase());
    count();
  }
  const onTicked =
    (action: Action): Action =>
    (form) => {
      for (const name of ticked) form.append("document", name);
      return action(form);
    };

  return (
    <>
      <div id="kinds" className="flex flex-wrap items-center gap-x-3 gap-y-2 text-[13px]">
        <p className="grow basis-64 text-soft">
          Tick documents to remove them, or to say which kind they are. Each kind has its own
          fields.
        </p>
        <input
          type="search"
          aria-label="Tick those whose name has"
          placeholder="Tick names with…"
          onChange={({ target: { value } }) =>
            tick((name) => !!value && name.includes(value.toLowerCase()))
          }
          className="input min-h-8 w-40 py-1"
        />
        <button type="button" className="link py-1" onClick={() => tick(() => !ticked.length)}>
          {ticked.length ? "Tick none" : "Tick all"}
        </button>
      </div>
      <div ref={table} onChange={count}>
        {children}
      </div>
      {ticked.length > 0 && (
        <div className="sticky bottom-3 z-20 flex flex-wrap items-end justify-between gap-3 rounded-card border border-rule bg-paper p-3 shadow-float">
          <ActionForm
            primary
            action={onTicked(planSorting)}
            fields={{ slug }}
            submit={`Set the kind of ${plural(ticked.length, "document")}`}
          >
            <KindField label="Kind of document" kinds={kinds} />
          </ActionForm>
          <ActionForm
            action={onTicked(planRemoval)}
            fields={{ slug }}
            submit="Remove the ticked documents"
          />
        </div>
      )}
    </>
  );
}
