"use client";

import { Popover } from "@base-ui/react/popover";
import { Quote } from "lucide-react";
import { ActionForm } from "@/components/ui/action-form";
import { citeRanking } from "./actions";

/** `view` is the query of the board's address. */
export function CiteButton({ slug, view }: { slug: string; view: string }) {
  return (
    <Popover.Root>
      <Popover.Trigger className="button">
        <Quote aria-hidden className="size-3.5 shrink-0 text-soft" />
        Cite
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner sideOffset={6} align="end" collisionPadding={12} className="z-40">
          <Popover.Popup className="card w-80 max-w-[calc(100vw-24px)] space-y-3 shadow-lg">
            <Popover.Title>Cite this ranking</Popover.Title>
            <Popover.Description className="text-[13px] text-soft">
              Rankings change as runs arrive. This freezes the view that you see at a public,
              permanent address, with BibTeX and the files to check it.
            </Popover.Description>
            <ActionForm
              action={citeRanking}
              submit="Freeze and cite"
              fields={{ slug, view }}
              primary
            />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
