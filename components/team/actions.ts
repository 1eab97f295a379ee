"use server";

import { action, offer } from "@/components/ui/act";
import { createTeam } from "@/lib/accounts/teams/join";
import { inviteToTeam, revokeTeamInvitation, setTeamRole } from "@/lib/accounts/teams/members";
import { renameTeam, verifyTeam } from "@/lib/accounts/teams/name";
import { createTeamToken, resumeTeamToken, revokeTeamToken } from "@/lib/accounts/teams/tokens";
import { deleteTeam, leaveTeam, removeFromTeam } from "@/lib/submissions/teams/leave";
import { giveBenchmark, moveSystem } from "@/lib/submissions/teams/move";

export const makeTeam = action(async ({ viewer, fields }) => ({
  redirect: `/teams/${await createTeam(viewer, fields)}`,
}));

export const saveTeamName = action(async ({ viewer, fields, key }) => {
  await renameTeam(viewer, key("team"), fields, key("stamp"));
  return { message: "The name is saved." };
});

export const removeTeam = action(async ({ viewer, fields, key }) => {
  await deleteTeam(viewer, key("team"), fields);
  return { redirect: "/account" };
});

export const setVerified = action(({ viewer, fields, key }) =>
  verifyTeam(viewer, key("team"), fields, key("stamp")),
);

export const makeInvitation = action(async ({ viewer, fields, key }) =>
  offer(
    "Send this link to one person. It works once, for seven days.",
    await inviteToTeam(viewer, key("team"), fields),
  ),
);

export const removeInvitation = action(({ viewer, key }) =>
  revokeTeamInvitation(viewer, key("team"), key("invitation")),
);

export const setRole = action(({ viewer, fields, key }) =>
  setTeamRole(viewer, key("team"), key("user"), fields),
);

export const dismissMember = action(({ viewer, key }) =>
  removeFromTeam(viewer, key("team"), key("user")),
);

export const leave = action(async ({ viewer, key }) => {
  await leaveTeam(viewer, key("team"));
  return { redirect: "/account" };
});

export const makeTeamToken = action(async ({ viewer, fields, key }) =>
  offer(
    "Copy this token now. It is not shown again.",
    await createTeamToken(viewer, key("team"), fields),
  ),
);

export const removeTeamToken = action(({ viewer, key }) =>
  revokeTeamToken(viewer, key("team"), key("id")),
);

export const resumeToken = action(({ viewer, key }) =>
  resumeTeamToken(viewer, key("team"), key("id")),
);

export const handOverSystem = action(({ viewer, key }) =>
  moveSystem(viewer, key("team"), key("system")),
);

export const handOverBenchmark = action(({ viewer, key }) =>
  giveBenchmark(viewer, key("slug"), key("team")),
);
