import type { ReactNode } from "react";
import { Narrow } from "./narrow";

/** The children say how to get a new one. */
export function DeadLink({ children }: { children: ReactNode }) {
  return (
    <Narrow title="This link no longer works">
      <p>It has been used or has expired, or it was revoked. {children}</p>
    </Narrow>
  );
}
