"use server";

import { act } from "@/components/ui/act";
import { invite, removeMember } from "@/lib/accounts/members";

export async function makeInvitation(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => ({
    message: "Send this link to one person. It works once, for seven days.",
    secret: await invite(viewer, key("slug"), fields),
  }));
}

export async function dismissMember(form: FormData) {
  return act(form, ({ viewer, key }) => removeMember(viewer, key("slug"), key("user")));
}
