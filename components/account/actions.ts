"use server";

import { act, actForAnyone, offer } from "@/components/ui/act";
import { requestReset, resetPassword } from "@/lib/accounts/password-reset";
import { changeEmail, changeName, changePassword } from "@/lib/accounts/profile";
import { endOtherSessions, endSession } from "@/lib/accounts/sessions";
import { acceptTicket } from "@/lib/accounts/tickets";
import { createToken, revokeToken } from "@/lib/accounts/tokens";
import { register } from "@/lib/accounts/users";
import { requestVerification, verifyEmail } from "@/lib/accounts/verify-email";
import { deleteAccount } from "@/lib/submissions/delete-account";

export async function signUp(form: FormData) {
  return actForAnyone(form, ({ viewer, fields }) => register(viewer, fields));
}

export async function askForReset(form: FormData) {
  return actForAnyone(form, async ({ viewer, fields }) => {
    await requestReset(viewer, fields);
    return { message: "If that email has an account, a link is on its way." };
  });
}

export async function setPassword(form: FormData) {
  return actForAnyone(form, async ({ fields }) => {
    await resetPassword(fields);
    return { redirect: "/signin?done=reset" };
  });
}

export async function acceptLink(form: FormData) {
  return act(form, async ({ viewer, key }) => ({
    redirect: await acceptTicket(viewer, key("token")),
  }));
}

export async function saveName(form: FormData) {
  return act(form, async ({ viewer, fields }) => {
    await changeName(viewer, fields);
    return { message: "Your name is changed." };
  });
}

export async function saveEmail(form: FormData) {
  return act(form, async ({ viewer, fields }) => {
    await changeEmail(viewer, fields);
    return { message: "Your email is changed. Use the new one to sign in." };
  });
}

export async function savePassword(form: FormData) {
  return act(form, async ({ viewer, fields }) => {
    await changePassword(viewer, fields);
    return {
      message: "Your password is set, and your other sessions have ended. API tokens still work.",
    };
  });
}

export async function askForVerification(form: FormData) {
  return act(form, async ({ viewer }) => {
    await requestVerification(viewer);
    return { message: "The link has been sent. It works for 24 hours." };
  });
}

export async function confirmEmail(form: FormData) {
  return actForAnyone(form, async ({ viewer, key }) => {
    await verifyEmail(viewer, key("token"));
    return { redirect: "/account" };
  });
}

export async function removeSession(form: FormData) {
  return act(form, ({ viewer, key }) => endSession(viewer, key("id")));
}

export async function removeOtherSessions(form: FormData) {
  return act(form, ({ viewer }) => endOtherSessions(viewer));
}

export async function makeToken(form: FormData) {
  return act(form, async ({ viewer, fields }) =>
    offer("Copy this token now. It is not shown again.", await createToken(viewer, fields)),
  );
}

export async function removeToken(form: FormData) {
  return act(form, ({ viewer, key }) => revokeToken(viewer, key("id")));
}

export async function removeAccount(form: FormData) {
  return act(form, async ({ viewer, fields }) => {
    await deleteAccount(viewer, fields);
    return { redirect: "/signin?done=deleted" };
  });
}
