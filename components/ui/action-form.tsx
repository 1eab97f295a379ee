"use client";

import { useRouter } from "next/navigation";
import { Fragment, useState, useTransition, type FormEvent, type ReactNode } from "react";
import { Notice } from "./notice";
import { CodeBlock } from "./section";
import { SESSION_ENDED, SignInAgain } from "./session-ended";
import { useHydrated } from "./use-hydrated";

export interface ActionResult {
  error?: string;
  message?: string;
  /** A token or a link, shown this once. */
  secret?: string;
  hash?: string;
  redirect?: string;
}

export type Action = (form: FormData) => Promise<ActionResult>;

export const UNREACHABLE = "The site did not answer. Check your connection, and try again.";

/** Calls an action from a page's own script, with no form. */
export function callAction<Result extends ActionResult>(
  action: (form: FormData) => Promise<Result>,
  fields: Record<string, string | File>,
): Promise<Partial<Result>> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return action(form).catch(() => ({ error: UNREACHABLE }) as Partial<Result>);
}

interface Props {
  action: Action;
  submit: string;
  /** Sent with the form, such as the id of what it changes. */
  fields?: Record<string, string>;
  primary?: boolean;
  small?: boolean;
  confirm?: string;
  /** The hashes of the tokens or links that still work. One that is revoked is no longer shown. */
  working?: string[];
  children?: ReactNode;
}

/** A refusal names a field as programs do. Here it gets the label that the reader sees. */
function withLabel(error: string, form: HTMLFormElement): string {
  const [, name = "", fault] = /^(\w+): ([a-z].*?)\.?$/s.exec(error) ?? [];
  const field = form.elements.namedItem(name);
  const label = field && "labels" in field && (field as HTMLInputElement).labels?.[0]?.textContent;
  return label ? `“${label}” ${fault}.` : error;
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
  working,
  children,
}: Props) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [result, setResult] = useState<ActionResult>({});
  const [listed, setListed] = useState<string>();
  const hydrated = useHydrated();
  const isWorking = !!result.hash && !!working?.includes(result.hash);
  if (isWorking && listed !== result.hash) setListed(result.hash);
  const isRevoked = !!result.hash && listed === result.hash && !isWorking;
  const dismiss = () => setResult({});

  function onSubmit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (confirm && !window.confirm(confirm)) return;
    const element = event.currentTarget;
    const form = new FormData(element);
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    startTransition(async () => {
      const outcome = await action(form).catch((): ActionResult => ({ error: UNREACHABLE }));
      setResult({ ...outcome, error: outcome.error && withLabel(outcome.error, element) });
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
        {result.error && (
          <Notice tone="bad" onDismiss={dismiss}>
            <p>{result.error}</p>
            {result.error === SESSION_ENDED && <SignInAgain />}
          </Notice>
        )}
        {result.message && !isRevoked && (
          <Notice tone="good" onDismiss={dismiss}>
            <p>{result.message}</p>
            {result.secret && <CodeBlock>{result.secret}</CodeBlock>}
          </Notice>
        )}
      </div>
    </form>
  );
}
