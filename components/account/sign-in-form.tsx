"use client";

import { signIn, signOut } from "next-auth/react";
import type { ReactNode } from "react";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { removeAccount, signUp } from "./actions";

export function SignInForm({ next, registers }: { next: string; registers?: boolean }) {
  async function submit(form: FormData): Promise<ActionResult> {
    const registered = registers ? await signUp(form) : {};
    if (registered.error) return registered;
    const result = await signIn("credentials", {
      email: form.get("email"),
      password: form.get("password"),
      redirect: false,
    });
    return result?.error ? { error: result.error } : { redirect: next };
  }
  return (
    <ActionForm action={submit} submit={registers ? "Create account" : "Sign in"} primary>
      {registers && <Field label="Name" name="name" required maxLength={80} autoComplete="name" />}
      <Field label="Email" name="email" type="email" required autoComplete="email" />
      {registers ? <NewPassword /> : <CurrentPassword label="Password" name="password" />}
    </ActionForm>
  );
}

export function CurrentPassword({ label = "Current password", name = "current" }) {
  return (
    <Field label={label} name={name} type="password" required autoComplete="current-password" />
  );
}

export function NewPassword({ label = "Password" }: { label?: string }) {
  return (
    <Field
      label={label}
      name="password"
      type="password"
      required
      minLength={10}
      autoComplete="new-password"
      hint="At least 10 characters."
    />
  );
}

export function GithubButton({ next }: { next: string }) {
  return (
    <button
      type="button"
      className="button w-full"
      onClick={() => void signIn("github", { callbackUrl: next })}
    >
      Continue with GitHub
    </button>
  );
}

export function SignOutButton() {
  return (
    <ActionForm
      submit="Sign out"
      action={() => signOut({ redirect: false }).then(() => ({ redirect: "/" }))}
    />
  );
}

/** It drops the cookie too, or the next page would say that a session has ended. */
export function DeleteAccountForm({ children }: { children: ReactNode }) {
  async function submit(form: FormData): Promise<ActionResult> {
    const result = await removeAccount(form);
    if (!result.error) await signOut({ redirect: false });
    return result;
  }
  return (
    <ActionForm action={submit} submit="Delete my account">
      {children}
    </ActionForm>
  );
}
