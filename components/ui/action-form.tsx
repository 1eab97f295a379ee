"use client";

import { useRouter } from "next/navigation";
import { Fragment, useState, useTransition, type FormEvent, type ReactNode } from "react";
import { Notice } from "./notice";
import { CodeBlock } from "./section";
import { useHydrated } from "./use-hydrated";

export interface ActionResult {
  error?: string;
  message?: string;
  /** A token or a link, shown this once. */
  secret?: string;
  redirect?: string;
}

export type Action = (form: FormData) => Promise<ActionResult>;

export const UNREACHABLE = "The site did not answer. Check your connection, and try again.";

interface Props {
  action: Action;
  submit: string;
  /** Sent with the form, such as the id of what it changes. */
  fields?: Record<string, string>;
  primary?: boolean;
  small?: boolean;
  confirm?: string;
  children?: ReactNode;
}

/**
 * A form that calls an action, keeps what was typed if it fails, and shows the page afresh if it
 * succeeds.
 */
export function ActionForm({
  action,
  submit,
  fields = {},
  primary,
  small,
  confirm,
  children,
}: Props) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [result, setResult] = useState<ActionResult>({});
  const hydrated = useHydrated();

  function onSubmit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (confirm && !window.confirm(confirm)) return;
    const form = new FormData(event.currentTarget);
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    startTransition(async () => {
      const outcome = await action(form).catch((): ActionResult => ({ error: UNREACHABLE }));
      setResult(outcome);
      if (outcome.redirect) router.push(outcome.redirect);
      if (!outcome.error) router.refresh();
    });
  }

  return (
    <form method="post" onSubmit={onSubmit} className="space-y-3 text-left whitespace-normal">
      {/* The fields show the values that the stamp is of, so they start afresh with it. */}
      <Fragment key={fields.stamp}>{children}</Fragment>
      <button
        disabled={pending || !hydrated}
        // By a second click, the button may already do the opposite.
        onClick={(event) => event.detail > 1 && event.preventDefault()}
        className={`button ${primary ? "button-primary" : ""} ${small ? "button-small" : ""} mb-0`}
      >
        {submit}
        {pending && "…"}
      </button>
      <div role="status" className="not-empty:mt-3">
        {result.error && <Notice tone="bad">{result.error}</Notice>}
        {result.message && (
          <Notice tone="good">
            <p>{result.message}</p>
            {result.secret && <CodeBlock>{result.secret}</CodeBlock>}
          </Notice>
        )}
      </div>
    </form>
  );
}
