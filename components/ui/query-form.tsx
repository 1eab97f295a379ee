"use client";

import { useRouter } from "next/navigation";
import {
  createContext,
  useContext,
  useEffect,
  useRef,
  useTransition,
  type FormEvent,
  type ReactNode,
} from "react";
import { LoadingBar } from "./link";
import { first, varied, type Changes, type Here, type Query } from "./url";

function valueIn(query: Query, name: string): string {
  const [key, ...part] = name.split(":") as [string, ...string[]];
  if (!part.length) return first(query[key]);
  // The part may hold commas and colons itself, so the list cannot be split first.
  const [, ...after] = `,${first(query[key])}`.split(`,${part.join(":")}:`);
  return after.map((rest) => rest.split(",")[0]!).find((value) => !value.includes(":")) ?? "";
}

/** What has been typed into the form around a control, or nothing if it is not valid. */
const Typed = createContext((): Changes | undefined => ({}));

/** Goes to a variation of the page. Inside a `QueryForm`, what was typed goes along. */
export function useGo() {
  const router = useRouter();
  const typed = useContext(Typed);
  const [pending, startTransition] = useTransition();
  function go(here: Here, changes: Changes) {
    const fields = typed();
    if (fields)
      startTransition(() =>
        router.push(varied(here, { ...fields, ...changes }), { scroll: false }),
      );
  }
  return { go, loading: pending && <LoadingBar /> };
}

interface Props {
  here: Here;
  className?: string;
  /** It applies by itself after a pause in typing. */
  live?: boolean;
  children: ReactNode;
}

const PAUSE_MS = 700;

/**
 * A form whose fields live in the URL. A choice from a list applies at once. Fields named
 * `key:part` are gathered into one parameter, as `key=part:value,part:value`.
 */
export function QueryForm({ here, className, live, children }: Props) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const form = useRef<HTMLFormElement>(null);
  const shown = useRef(here.query);
  const sent = useRef<Query>(undefined);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const cancel = () => clearTimeout(timer.current);
  useEffect(() => cancel, []);

  // A field follows its own part of the URL, as after going back. The others keep what was typed,
  // and the focus.
  useEffect(() => {
    for (const field of form.current!.querySelectorAll<HTMLInputElement | HTMLSelectElement>(
      "input, select",
    )) {
      const value = valueIn(here.query, field.name);
      if (value === valueIn(shown.current, field.name)) continue;
      if (sent.current && value === valueIn(sent.current, field.name)) continue;
      field.value =
        field instanceof HTMLSelectElement ? value || field.options[0]!.value : field.defaultValue;
    }
    shown.current = here.query;
    sent.current = undefined;
  }, [here.query]);

  function typed(): Query | undefined {
    cancel();
    if (!form.current!.reportValidity()) return undefined;
    const fields: Query = {};
    for (const [name, value] of new FormData(form.current!)) {
      const [key, ...part] = name.split(":") as [string, ...string[]];
      fields[key] = part.length
        ? [fields[key], value && [...part, value].join(":")].filter(Boolean).join(",")
        : String(value);
    }
    return (sent.current = fields);
  }

  function apply(how: "push" | "replace") {
    const fields = typed();
    if (fields) startTransition(() => router[how](varied(here, fields), { scroll: false }));
  }

  function onChange({ target }: FormEvent) {
    cancel();
    if (target instanceof HTMLSelectElement) apply("push");
    else if (live && form.current!.checkValidity())
      timer.current = setTimeout(() => apply("replace"), PAUSE_MS);
  }

  return (
    <form
      ref={form}
      action={here.path}
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        apply("push");
      }}
      onChange={onChange}
      // Applying now would call off the link that is being followed.
      onBlur={({ relatedTarget }) => relatedTarget instanceof HTMLAnchorElement && cancel()}
    >
      <Typed value={typed}>{children}</Typed>
      {pending && <LoadingBar />}
    </form>
  );
}
