import { toStorable } from "../formats/text";
import { db, newId, type Transaction } from "../store/client";
import type { Viewer } from "./viewer";

export async function audit(
  { account }: Viewer,
  action: string,
  subject: string,
  tx: Transaction = db(),
): Promise<void> {
  await tx.auditEvent.create({
    data: {
      id: newId(),
      actor: account!.email || account!.name,
      action,
      subject: toStorable(subject),
    },
  });
}
