"use client";

import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps } from "react";
import { createPortal } from "react-dom";

export function LoadingBar() {
  return createPortal(
    <span
      role="progressbar"
      aria-label="Loading"
      className="fixed inset-x-0 top-0 z-50 h-0.5 animate-pulse bg-accent"
    />,
    document.body,
  );
}

function Pending() {
  return useLinkStatus().pending && <LoadingBar />;
}

/**
 * Pages are made per request and a board holds hundreds of links, so none is prefetched. A bar
 * shows while one loads.
 */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>) {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <Pending />
    </NextLink>
  );
}
