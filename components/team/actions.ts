"use server";

import { act, offer } from "@/components/ui/act";
import { createTeam } from "@/lib/accounts/teams/join";
import { inviteToTeam, revokeTeamInvitation, setTeamRole } from "@/lib/accounts/teams/members";
import { renameTeam, verifyTeam } from "@/lib/accounts/teams/name";
import { createTeamToken, resumeTeamToken, revokeTeamToken } from "@/lib/accounts/teams/tokens";
import { deleteTeam, leaveTeam, removeFromTeam } from "@/lib/submissions/teams/leave";
import { giveBenchmark, moveSystem } from "@/lib/submissions/teams/move";

export async function makeTeam(form: FormData) {
  return act(form, async ({ viewer, fields }) => ({
    redirect: `/teams/${await createTeam(viewer, fields)}`,
  }));
}

export async function saveTeamName(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await renameTeam(viewer, key("team"), fields, key("stamp"));
    return { message: "The name is saved." };
  });
}

export async function removeTeam(form: FormData) {
  return act(form, async ({ viewer, fields, key }) => {
    await deleteTeam(viewer, key("team"), fields);
    return { redirect: "/account" };
  });
}

export async function setVerified(form: FormData) {
  return act(form, ({ viewer, fields, key }) =>
    verifyTeam(viewer, key("team"), fields, key("stamp")),
  );
}

export async function makeInvitation(form: FormData) {
  return act(form, async ({ viewer, fields, key }) =>
    offer(
      "Send this link to one person. It works once, for seven days.",
      await inviteToTeam(viewer, key("team"), fields),
    ),
  );
}

export async function removeInvitation(form: FormData) {
  return act(form, ({ viewer, key }) =>
    revokeTeamInvitation(viewer, key("team"), key("invitation")),
  );
}

export async function setRole(form: FormData) {
  return act(form, ({ viewer, fields, key }) =>
    setTeamRole(viewer, key("team"), key("user"), fields),
  );
}

export async function dismissMember(form: FormData) {
  return act(form, ({ viewer, key }) => removeFromTeam(viewer, key("team"), key("user")));
}

export async function leave(form: FormData) {
  return act(form, async ({ viewer, key }) => {
    await leaveTeam(viewer, key("team"));
    return { redirect: "/account" };
  });
}

export async function makeToken(form: FormData) {
  return act(form, async ({ viewer, fields, key }) =>
    offer(
      "Copy this token now. It is not shown again.",
      await createTeamToken(viewer, key("team"), fields),
    ),
  );
}

export async function removeToken(form: FormData) {
  return act(form, ({ viewer, key }) => revokeTeamToken(viewer, key("team"), key("id")));
}

export async function resumeToken(form: FormData) {
  return act(form, ({ viewer, key }) => resumeTeamToken(viewer, key("team"), key("id")));
}

export async function handOverSystem(form: FormData) {
  return act(form, ({ viewer, key }) => moveSystem(viewer, key("team"), key("system")));
}

export async function handOverBenchmark(form: FormData) {
  return act(form, ({ viewer, key }) => giveBenchmark(viewer, key("slug"), key("team")));
}
