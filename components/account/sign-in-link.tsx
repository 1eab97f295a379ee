"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { Link } from "@/components/ui/link";
import { withQuery } from "@/components/ui/url";

/** Signing in returns to the page in view. */
export function SignInLink({ className }: { className?: string }) {
  const path = usePathname();
  const query = useSearchParams();
  const next = ["/", "/signin", "/register", "/reset"].includes(path)
    ? query.get("next")
    : `${path}${query.size ? `?${query}` : ""}`;
  return (
    <Link href={withQuery("/signin", { next })} className={className}>
      Sign in
    </Link>
  );
}
