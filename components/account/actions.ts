"use server";

import { action, actionForAnyone, offer } from "@/components/ui/act";
import { requestReset, resetPassword } from "@/lib/accounts/password-reset";
import { changeEmail, changeName, changePassword } from "@/lib/accounts/profile";
import { endOtherSessions, endSession } from "@/lib/accounts/sessions";
import { acceptTicket } from "@/lib/accounts/tickets";
import { createToken, revokeToken } from "@/lib/accounts/tokens";
import { register } from "@/lib/accounts/users";
import { requestVerification, verifyEmail } from "@/lib/accounts/verify-email";
import { deleteAccount } from "@/lib/submissions/delete-account";

export const signUp = actionForAnyone(({ viewer, fields }) => register(viewer, fields));

export const askForReset = actionForAnyone(async ({ viewer, fields }) => {
  await requestReset(viewer, fields);
  return { message: "If that email has an account, a link is on its way." };
});

export const setPassword = actionForAnyone(async ({ fields }) => {
  await resetPassword(fields);
  return { redirect: "/signin?done=reset" };
});

export const acceptLink = action(async ({ viewer, key }) => ({
  redirect: await acceptTicket(viewer, key("token")),
}));

export const saveName = action(async ({ viewer, fields }) => {
  await changeName(viewer, fields);
  return { message: "Your name is changed." };
});

export const saveEmail = action(async ({ viewer, fields }) => {
  await changeEmail(viewer, fields);
  return { message: "Your email is changed. Use the new one to sign in." };
});

export const savePassword = action(async ({ viewer, fields }) => {
  await changePassword(viewer, fields);
  return {
    message: "Your password is set, and your other sessions have ended. API tokens still work.",
  };
});

export const askForVerification = action(async ({ viewer }) => {
  await requestVerification(viewer);
  return { message: "The link has been sent. It works for 24 hours." };
});

export const confirmEmail = actionForAnyone(async ({ viewer, key }) => {
  await verifyEmail(viewer, key("token"));
  return { redirect: "/account" };
});

export const removeSession = action(({ viewer, key }) => endSession(viewer, key("id")));

export const removeOtherSessions = action(({ viewer }) => endOtherSessions(viewer));

export const makeToken = action(async ({ viewer, fields }) =>
  offer("Copy this token now. It is not shown again.", await createToken(viewer, fields)),
);

export const removeToken = action(({ viewer, key }) => revokeToken(viewer, key("id")));

export const removeAccount = action(async ({ viewer, fields }) => {
  await deleteAccount(viewer, fields);
  return { redirect: "/signin?done=deleted" };
});
