"use client";

import { useRouter } from "next/navigation";
import { useEffect, useRef, useTransition, type ReactNode } from "react";
import { LoadingBar } from "./link";
import { first, varied, type Changes, type Here, type Query } from "./url";

function valueIn(query: Query, name: string): string {
  const [key, ...part] = name.split(":") as [string, ...string[]];
  if (!part.length) return first(query[key]);
  // The part may hold commas and colons itself, so the list cannot be split first.
  const [, ...after] = `,${first(query[key])}`.split(`,${part.join(":")}:`);
  return after.map((rest) => rest.split(",")[0]!).find((value) => !value.includes(":")) ?? "";
}

/**
 * A form whose fields live in the URL. A choice from a list applies at once. Fields named
 * `key:part` are gathered into one parameter, as `key=part:value,part:value`.
 */
export function QueryForm({
  here,
  className,
  children,
}: {
  here: Here;
  className?: string;
  children: ReactNode;
}) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const form = useRef<HTMLFormElement>(null);
  const shown = useRef(here.query);

  // A field follows its own part of the URL, as after going back. The others keep what was typed,
  // and the focus.
  useEffect(() => {
    for (const field of form.current!.querySelectorAll<HTMLInputElement | HTMLSelectElement>(
      "input, select",
    )) {
      const value = valueIn(here.query, field.name);
      if (value !== valueIn(shown.current, field.name))
        field.value = value || (field instanceof HTMLSelectElement ? field.options[0]!.value : "");
    }
    shown.current = here.query;
  }, [here.query]);

  function apply() {
    const changes: Changes = {};
    for (const [name, value] of new FormData(form.current!)) {
      const [key, ...part] = name.split(":") as [string, ...string[]];
      changes[key] = part.length
        ? [changes[key], value && [...part, value].join(":")].filter(Boolean).join(",")
        : String(value);
    }
    startTransition(() => router.push(varied(here, changes), { scroll: false }));
  }

  return (
    <form
      ref={form}
      action={here.path}
      className={className}
      onSubmit={(event) => (event.preventDefault(), apply())}
      onChange={({ target }) => target instanceof HTMLSelectElement && apply()}
    >
      {children}
      {pending && <LoadingBar />}
    </form>
  );
}
