"use client";

import { useState, type ComponentProps } from "react";
import { Notice } from "./notice";
import { useHydrated } from "./use-hydrated";

/** A notice that can be dismissed. With `remember`, this browser does not show it again. */
export function Reminder({
  remember,
  ...props
}: { remember?: string } & ComponentProps<typeof Notice>) {
  const [isDismissed, setDismissed] = useState(false);
  const key = remember && `dismissed ${remember}`;
  const wasDismissed = useHydrated() && !!key && !!localStorage.getItem(key);
  function dismiss() {
    setDismissed(true);
    props.onDismiss?.();
    if (key) localStorage.setItem(key, "yes");
  }
  return !isDismissed && !wasDismissed && <Notice {...props} onDismiss={dismiss} />;
}
