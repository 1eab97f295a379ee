"use client";

import NextLink, { useLinkStatus } from "next/link";
import { createContext, use, useLayoutEffect, type ComponentProps } from "react";
import { createPortal } from "react-dom";

let bars = 0;

/** Another page is on its way. If Next were told of a new address now, it would drop that page. */
export const isLoading = () => bars > 0;

export function LoadingBar() {
  useLayoutEffect(() => {
    bars++;
    return () => void bars--;
  }, []);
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

/** Set inside an embed, whose frame can show no other page. */
export const LinksOpenApart = createContext(false);

/**
 * Pages are made per request and a board holds hundreds of links, so none is prefetched. A bar
 * shows while one loads.
 */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>) {
  return (
    <NextLink prefetch={false} target={use(LinksOpenApart) ? "_blank" : undefined} {...props}>
      {children}
      <Pending />
    </NextLink>
  );
}
