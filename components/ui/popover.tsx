"use client";

import { Popover } from "@base-ui/react/popover";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useHydrated } from "./use-hydrated";

interface Props {
  icon: LucideIcon;
  label: string;
  title: string;
  description: string;
  /** The card's width and shadow. */
  className: string;
  children: ReactNode;
}

/** A button that opens a card below it. */
export function PopoverButton({
  icon: Icon,
  label,
  title,
  description,
  className,
  children,
}: Props) {
  const hydrated = useHydrated();
  const button = (
    <button type="button" disabled={!hydrated} className="button">
      <Icon aria-hidden className="size-3.5 shrink-0 text-soft" />
      {label}
    </button>
  );
  if (!hydrated) return button;
  return (
    <Popover.Root>
      <Popover.Trigger render={button} />
      <Popover.Portal>
        <Popover.Positioner sideOffset={6} align="end" collisionPadding={12} className="z-40">
          <Popover.Popup className={`card max-w-[calc(100vw-24px)] space-y-3 ${className}`}>
            <Popover.Title>{title}</Popover.Title>
            <Popover.Description className="text-[13px] text-soft">
              {description}
            </Popover.Description>
            {children}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
