import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { Section } from "@/components/ui/section";
import { first, type Here } from "@/components/ui/url";
import { day } from "@/lib/display";
import type { User } from "@/lib/store/generated/client";
import { Row, Rows } from "../ui/rows";
import { changeAccount, makeResetLink } from "./actions";

const UNVERIFIED = " The email is not verified, so anyone may have registered it.";

type Account = Omit<User, "passwordHash">;

function AccountRow({ id, email, emailVerified, name, isAdmin, suspended, createdAt }: Account) {
  const button = (change: string, submit: string, confirm?: string) => (
    <ActionForm
      small
      action={changeAccount}
      fields={{ email, user: id, change }}
      {...{ submit, confirm }}
    />
  );
  const title = (
    <>
      {email} {isAdmin && <Badge>Admin</Badge>} {suspended && <Badge tone="warn">Suspended</Badge>}{" "}
      {!emailVerified && <Badge>Not verified</Badge>}
    </>
  );
  const actions = (
    <>
      {suspended
        ? button("reinstate", "Reinstate")
        : button(
            "suspend",
            "Suspend",
            `Suspend ${email}? Their sessions end and their tokens stop.`,
          )}
      {isAdmin
        ? button(
            "demote",
            "Remove admin",
            `Take the admin role from ${email}? This also voids every unused link.`,
          )
        : button(
            "promote",
            "Make admin",
            `Make ${email} an admin?${emailVerified ? "" : UNVERIFIED}`,
          )}
      <ActionForm small action={makeResetLink} fields={{ email }} submit="Reset link" />
      {!emailVerified &&
        button(
          "verify",
          "Verify email",
          `Do you know that this account belongs to the owner of ${email}?`,
        )}
    </>
  );
  return <Row title={title} detail={`${name}, joined ${day(createdAt)}`} actions={actions} />;
}

export function Accounts({ users, here }: { users: Account[]; here: Here }) {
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
        {users.map((user) => (
          <AccountRow key={user.id} {...user} />
        ))}
      </Rows>
    </Section>
  );
}
