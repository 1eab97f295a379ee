import { db } from "../../store/client";
import { notFound } from "../access";
import { audit } from "../audit";
import { storeToken } from "../tokens";
import type { Viewer } from "../viewer";
import { changeTeam, findTeam } from "./find";

export function createTeamToken(viewer: Viewer, id: string, input: unknown): Promise<string> {
  return changeTeam(viewer, id, "member", (tx) =>
    storeToken(tx, { userId: id, makerId: viewer.account!.id }, input),
  );
}

export function listTeamTokens(viewer: Viewer, id: string) {
  return db().apiToken.findMany({
    where: { userId: findTeam(viewer, id).id },
    include: { maker: { select: { name: true } } },
    orderBy: { createdAt: "desc" },
  });
}

/** Any member may, so that whoever notices a leak can stop it. */
export function revokeTeamToken(viewer: Viewer, id: string, tokenId: string): Promise<void> {
  return changeTeam(viewer, id, "member", async (tx) => {
    const { count } = await tx.apiToken.deleteMany({ where: { id: tokenId, userId: id } });
    if (!count) throw notFound("token");
  });
}

export function resumeTeamToken(viewer: Viewer, id: string, tokenId: string): Promise<void> {
  return changeTeam(viewer, id, "owner", async (tx, { name }) => {
    const { count } = await tx.apiToken.updateMany({
      where: { id: tokenId, userId: id },
      data: { paused: false },
    });
    if (!count) throw notFound("token");
    await audit(viewer, "resume a team's token", `${name} (${id})`, tx);
  });
}
