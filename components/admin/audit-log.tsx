import type { ReactNode } from "react";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { minute } from "@/lib/display";
import type { AuditEvent } from "@/lib/store/generated/client";

export function AuditLog({ events, pager }: { events: AuditEvent[]; pager: ReactNode }) {
  return (
    <Section
      id="audit"
      title="Audit log"
      note="Who did what, and to which benchmark or account, newest first."
    >
      <Table label="Audit log" textColumns={2} head={["When (UTC) and who", "What"]}>
        {events.map(({ id, createdAt, actor, action, subject }) => (
          <tr key={id}>
            <td className="text w-36 wrap-anywhere sm:w-64">
              {minute(createdAt)}
              <span className="block text-[13px] text-soft">{actor}</span>
            </td>
            <td className="text wrap-anywhere">
              <span className="block first-letter:uppercase">{action}</span>
              <span className="block text-[13px] text-soft">{subject}</span>
            </td>
          </tr>
        ))}
      </Table>
      {pager}
    </Section>
  );
}
