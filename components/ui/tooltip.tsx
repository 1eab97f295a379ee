"use client";

import { Popover } from "@base-ui/react/popover";
import type { ReactNode } from "react";
import { useHydrated } from "./use-hydrated";

const TRIGGER =
  "cursor-help [text-align:inherit] underline decoration-edge decoration-dotted underline-offset-3";

/** Explains its content on hover, and on a tap or a key too, since phones have no hover. */
export function Tooltip({ text, children }: { text: string; children: ReactNode }) {
  // A page has dozens, and the popover is most of what drawing one on the server would cost.
  if (!useHydrated())
    return (
      <button type="button" disabled className={TRIGGER}>
        {children}
      </button>
    );
  return (
    <Popover.Root>
      <Popover.Trigger openOnHover delay={150} className={TRIGGER}>
        {children}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner sideOffset={6} collisionPadding={8} className="z-40">
          <Popover.Popup aria-label="Explanation" className="popup max-w-72 px-3 py-2 text-xs">
            {text}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
