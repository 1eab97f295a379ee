"use server";

import { act, offer } from "@/components/ui/act";
import { changeRole, invite, removeMember, revokeInvitation } from "@/lib/accounts/members";

export async function makeInvitation(form: FormData) {
  return act(form, async ({ viewer, fields, key }) =>
    offer(
      "Send this link to one person. It works once, for seven days.",
      await invite(viewer, key("slug"), fields),
    ),
  );
}

export async function dismissMember(form: FormData) {
  return act(form, ({ viewer, key }) => removeMember(viewer, key("slug"), key("user")));
}

export async function setRole(form: FormData) {
  return act(form, ({ viewer, fields, key }) =>
    changeRole(viewer, key("slug"), key("user"), fields),
  );
}

export async function removeInvitation(form: FormData) {
  return act(form, ({ viewer, key }) => revokeInvitation(viewer, key("slug"), key("invitation")));
}
