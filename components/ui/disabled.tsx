import type { ReactNode } from "react";

/** Disables the controls inside it, and takes no room of its own. */
export const Disabled = ({ children }: { children: ReactNode }) => (
  <fieldset disabled className="contents">
    {children}
  </fieldset>
);
