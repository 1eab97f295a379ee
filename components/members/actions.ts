"use server";

import { action, offer } from "@/components/ui/act";
import { changeRole, invite, removeMember, revokeInvitation } from "@/lib/accounts/members";

export const makeInvitation = action(async ({ viewer, fields, key }) =>
  offer(
    "Send this link to one person. It works once, for seven days.",
    await invite(viewer, key("slug"), fields),
  ),
);

export const dismissMember = action(({ viewer, key }) =>
  removeMember(viewer, key("slug"), key("user")),
);

export const setRole = action(({ viewer, fields, key }) =>
  changeRole(viewer, key("slug"), key("user"), fields),
);

export const removeInvitation = action(({ viewer, key }) =>
  revokeInvitation(viewer, key("slug"), key("invitation")),
);
