import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { Section } from "@/components/ui/section";
import { first, type Here } from "@/components/ui/url";
import { day } from "@/lib/display";
import type { User } from "@/lib/store/generated/client";
import { changeAccount, makeResetLink } from "./actions";
import { Row, Rows } from "./rows";

const UNVERIFIED = " The email is not verified, so anyone may have registered it.";

export function Accounts({ users, here }: { users: Omit<User, "passwordHash">[]; here: Here }) {
  const search = (
    <QueryForm here={here}>
      <input
        type="search"
        name="q"
        aria-label="Search accounts by email"
        placeholder="Search by email"
        defaultValue={first(here.query.q)}
        className="input text-xs"
      />
    </QueryForm>
  );
  return (
    <Section
      id="accounts"
      title="Accounts"
      note={users.length ? "The newest 50 that match." : "No account matches."}
      aside={search}
    >
      <Rows label="Accounts">
        {users.map(({ id, email, emailVerified, name, isAdmin, suspended, createdAt }) => (
          <Row
            key={id}
            title={
              <>
                {email} {isAdmin && <Badge>Admin</Badge>}{" "}
                {suspended && <Badge tone="warn">Suspended</Badge>}{" "}
                {!emailVerified && <Badge>Not verified</Badge>}
              </>
            }
            detail={`${name}, joined ${day(createdAt)}`}
            actions={
              <div className="flex flex-wrap gap-1.5">
                <ActionForm
                  small
                  action={changeAccount}
                  fields={{ email, user: id, change: suspended ? "reinstate" : "suspend" }}
                  submit={suspended ? "Reinstate" : "Suspend"}
                  confirm={
                    suspended
                      ? undefined
                      : `Suspend ${email}? Their sessions end and their tokens stop.`
                  }
                />
                <ActionForm
                  small
                  action={changeAccount}
                  fields={{ email, user: id, change: isAdmin ? "demote" : "promote" }}
                  submit={isAdmin ? "Remove admin" : "Make admin"}
                  confirm={
                    isAdmin
                      ? `Take the admin role from ${email}? This also voids every unused link.`
                      : `Make ${email} an admin?${emailVerified ? "" : UNVERIFIED}`
                  }
                />
                <ActionForm small action={makeResetLink} fields={{ email }} submit="Reset link" />
                {!emailVerified && (
                  <ActionForm
                    small
                    action={changeAccount}
                    fields={{ email, user: id, change: "verify" }}
                    submit="Verify email"
                    confirm={`Do you know that this account belongs to the owner of ${email}?`}
                  />
                )}
              </div>
            }
          />
        ))}
      </Rows>
    </Section>
  );
}
