import { page } from "@/app/_lib/page";
import { askForReset, setPassword } from "@/components/account/actions";
import { DeadLink } from "@/components/account/dead-link";
import { Narrow } from "@/components/account/narrow";
import { NewPassword } from "@/components/account/sign-in-form";
import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { first } from "@/components/ui/url";
import { canSendMail } from "@/lib/accounts/mail";
import { findTicket } from "@/lib/accounts/tickets";

export const metadata = { title: "Reset your password" };

export default page(async ({ query }) => {
  const token = first(query.token);
  if (token && !(await findTicket(token, ["reset"])))
    return (
      <DeadLink>
        <Link href="/reset">Get a new link</Link>.
      </DeadLink>
    );
  return (
    <Narrow title="Reset your password">
      {token ? (
        <ActionForm action={setPassword} fields={{ token }} submit="Set the password" primary>
          <NewPassword />
        </ActionForm>
      ) : canSendMail() ? (
        <ActionForm action={askForReset} submit="Email me a link" primary>
          <Field label="Email" name="email" type="email" required autoComplete="email" />
        </ActionForm>
      ) : (
        <p>This site sends no email. Ask one of its admins for a reset link.</p>
      )}
    </Narrow>
  );
});
