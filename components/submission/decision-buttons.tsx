"use client";

import { Popover } from "@base-ui/react/popover";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { moderateRun } from "./actions";

interface Props {
  label: string;
  question: string;
  effect: string;
  submit: string;
  fields: Record<string, string>;
  children: ReactNode;
}

/** An admin's decision that must be explained in writing. */
function ExplainedDecision({ label, question, effect, submit, fields, children }: Props) {
  return (
    <Popover.Root>
      <Popover.Trigger className="button button-small self-start">{label}</Popover.Trigger>
      {/* It stays in the page, so that a stray click loses no words. */}
      <Popover.Portal keepMounted>
        <Popover.Positioner sideOffset={6} collisionPadding={12} className="z-40">
          <Popover.Popup className="card w-80 max-w-[calc(100vw-24px)] space-y-3 shadow-float">
            <Popover.Title>{question}</Popover.Title>
            <Popover.Description className="text-[13px] text-soft">{effect}</Popover.Description>
            <ActionForm action={moderateRun} fields={fields} submit={submit} primary>
              {children}
            </ActionForm>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function HideButton({ id, system }: { id: string; system: string }) {
  return (
    <ExplainedDecision
      label="Hide"
      question={`Hide this run of ${system}?`}
      effect="It leaves the board with any repeats, and its owner cannot publish it again until an admin approves it."
      submit="Hide the run"
      fields={{ id, decision: "hide" }}
    >
      <Field
        label="Reason"
        name="reason"
        hint="Its owner will read this."
        multiline
        required
        maxLength={1000}
      />
    </ExplainedDecision>
  );
}

interface VerifyProps {
  id: string;
  system: string;
  stamp: string;
  /** What it says now, if the run is verified already. */
  note?: string;
}

export function VerifyButton({ id, system, stamp, note }: VerifyProps) {
  const isNew = note === undefined;
  return (
    <ExplainedDecision
      // Once the run is verified, the open form gives way to a closed one.
      key={note}
      label={isNew ? "Verify" : "Edit what was checked"}
      question={isNew ? `Verify this run of ${system}?` : "What was checked?"}
      effect="The mark stays until its owner changes its name, organisation, kind, link or cost."
      submit={isNew ? "Verify the run" : "Save the note"}
      fields={{ id, decision: "verify", stamp }}
    >
      <Field
        label="What you checked"
        name="note"
        hint="Anyone can read this, on the run’s page and in the public log."
        defaultValue={note}
        multiline
        rows={4}
        required
        maxLength={1000}
      />
    </ExplainedDecision>
  );
}
