import { db, newId } from "../store/client";

export async function startSession(userId: string, browser: string): Promise<string> {
  const id = newId();
  await db().session.create({ data: { id, userId, browser } });
  return id;
}
