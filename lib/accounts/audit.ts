import { toStorable } from "../formats/parsing/text";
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

/** The events stay, with another name wherever the email stood as a word of its own. */
export async function forgetInAudit(tx: Transaction, email: string, name: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "AuditEvent"
    SET actor = CASE WHEN actor = ${email} THEN ${name} ELSE actor END,
        subject = btrim(replace(' ' || subject || ' ', ${` ${email} `}, ${` ${name} `}))
    WHERE actor = ${email} OR strpos(subject, ${email}) > 0`;
}
