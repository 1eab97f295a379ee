"use client";

import { Printer } from "lucide-react";

export function PrintButton() {
  return (
    <button type="button" className="button shrink-0 print:hidden" onClick={() => window.print()}>
      <Printer aria-hidden className="size-4" />
      Print the report
    </button>
  );
}
