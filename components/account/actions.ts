"use server";

import { act } from "@/components/ui/act";
import { requestReset, resetPassword } from "@/lib/accounts/password-reset";
import { acceptTicket } from "@/lib/accounts/tickets";
import { createToken, revokeToken } from "@/lib/accounts/tokens";
import { register } from "@/lib/accounts/users";
import { deleteAccount } from "@/lib/submissions/delete-account";

export async function signUp(form: FormData) {
  return act(form, ({ viewer, fields }) => register(viewer, fields));
}

export async function askForReset(form: FormData) {
  return act(form, async ({ viewer, fields }) => {
    await requestReset(viewer, fields);
    return { message: "If that email has an account, a link is on its way." };
  });
}

export async function setPassword(form: FormData) {
  return act(form, async ({ fields }) => {
    await resetPassword(fields);
    return { redirect: "/signin?done=reset" };
  });
}

export async function acceptLink(form: FormData) {
  return act(form, async ({ viewer, key }) => ({
    redirect: await acceptTicket(viewer, key("token")),
  }));
}

export async function makeToken(form: FormData) {
  return act(form, async ({ viewer, fields }) => ({
    message: "Copy this token now. It is not shown again.",
    secret: await createToken(viewer, fields),
  }));
}

export async function removeToken(form: FormData) {
  return act(form, ({ viewer, key }) => revokeToken(viewer, key("id")));
}

export async function removeAccount(form: FormData) {
  return act(form, async ({ viewer, fields }) => {
    await deleteAccount(viewer, fields);
    return { redirect: "/" };
  });
}
