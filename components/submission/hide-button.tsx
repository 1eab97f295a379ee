"use client";

import { Popover } from "@base-ui/react/popover";
import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { moderateRun } from "./actions";

export function HideButton({ id, system }: { id: string; system: string }) {
  return (
    <Popover.Root>
      <Popover.Trigger className="button button-small self-start">Hide</Popover.Trigger>
      {/* It stays in the page, so that a stray click loses no reason. */}
      <Popover.Portal keepMounted>
        <Popover.Positioner sideOffset={6} collisionPadding={12} className="z-40">
          <Popover.Popup className="card w-80 max-w-[calc(100vw-24px)] space-y-3 shadow-float">
            <Popover.Title>Hide this run of {system}?</Popover.Title>
            <Popover.Description className="text-[13px] text-soft">
              It leaves the board with any repeats, and its owner cannot publish it again until an
              admin approves it.
            </Popover.Description>
            <ActionForm
              action={moderateRun}
              fields={{ id, decision: "hide" }}
              submit="Hide the run"
              primary
            >
              <Field
                label="Reason"
                name="reason"
                hint="Its owner will read this."
                multiline
                required
                maxLength={1000}
              />
            </ActionForm>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
