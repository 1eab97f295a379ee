"use client";

import { useRouter } from "next/navigation";
import { useTransition, type ReactNode } from "react";
import { LoadingBar } from "./link";
import { varied, type Changes, type Here } from "./url";

/**
 * A form whose fields live in the URL. A choice from a list applies at once. Fields named `key:part` are
 * gathered into one parameter, as `key=part:value,part:value`.
 */
export function QueryForm({ here, className, children }: { here: Here; className?: string; children: ReactNode }) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();

  function apply(form: HTMLFormElement) {
    const changes: Changes = {};
    for (const [name, value] of new FormData(form)) {
      const [key, ...part] = name.split(":") as [string, ...string[]];
      changes[key] = part.length
        ? [changes[key], value && [...part, value].join(":")].filter(Boolean).join(",")
        : String(value);
    }
    startTransition(() => router.push(varied(here, changes), { scroll: false }));
  }

  return (
    <form
      // Shows the URL's values again after going back.
      key={JSON.stringify(here.query)}
      action={here.path}
      className={className}
      onSubmit={(event) => (event.preventDefault(), apply(event.currentTarget))}
      onChange={({ target, currentTarget }) => target instanceof HTMLSelectElement && apply(currentTarget)}
    >
      {children}
      {pending && <LoadingBar />}
    </form>
  );
}
