"use client";

import { useId, useState, type ReactNode, type SyntheticEvent } from "react";

const WIDTH = 260;

/**
 * Explains its content on hover and on focus. It is placed on the viewport, so a scrolling table
 * cannot clip it.
 */
export function Tooltip({
  text,
  focusable = true,
  children,
}: {
  text: string;
  focusable?: boolean;
  children: ReactNode;
}) {
  const id = useId();
  const [place, setPlace] = useState<{ left: number; top: number }>();
  const show = ({ currentTarget }: SyntheticEvent) => {
    const { left, bottom } = currentTarget.getBoundingClientRect();
    setPlace({
      left: Math.max(8, Math.min(left, window.innerWidth - WIDTH - 16)),
      top: bottom + 4,
    });
  };
  const hide = () => setPlace(undefined);
  return (
    <span
      tabIndex={focusable ? 0 : undefined}
      aria-describedby={place && id}
      className="underline decoration-soft/50 decoration-dotted underline-offset-3"
      onMouseEnter={show}
      onMouseLeave={hide}
      onFocus={show}
      onBlur={hide}
      onKeyDown={({ key }) => key === "Escape" && hide()}
    >
      {children}
      {place && (
        <span
          id={id}
          role="tooltip"
          style={{ ...place, width: WIDTH }}
          className="fixed z-40 rounded bg-ink p-2 text-left text-xs font-normal whitespace-normal text-paper shadow"
        >
          {text}
        </span>
      )}
    </span>
  );
}
