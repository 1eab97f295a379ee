"use client";

import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { LinksOpenApart } from "@/components/ui/link";

interface Props {
  header: ReactNode;
  footer: ReactNode;
  children: ReactNode;
}

/** What surrounds a page. An embed stands inside another site's page, and gets none of it. */
export function Shell({ header, footer, children }: Props) {
  if (useSelectedLayoutSegment() === "embed")
    return (
      <LinksOpenApart value>
        <main className="flex h-dvh flex-col bg-paper">{children}</main>
      </LinksOpenApart>
    );
  return (
    <>
      <a href="#main" className="button absolute -top-12 left-2 z-50 focus:top-2 print:hidden">
        Skip to the content
      </a>
      {header}
      <main id="main" className="frame grow space-y-4 pt-5 pb-12">
        {children}
      </main>
      {footer}
    </>
  );
}
