import { page } from "@/app/_lib/page";
import { askForReset, setPassword } from "@/components/account/actions";
import { Narrow } from "@/components/account/narrow";
import { NewPassword } from "@/components/account/sign-in-form";
import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { first } from "@/components/ui/url";
import { canSendMail } from "@/lib/accounts/password-reset";

export const metadata = { title: "Reset your password" };

export default page(async ({ query }) => (
  <Narrow title="Reset your password">
    {query.token ? (
      <ActionForm
        action={setPassword}
        fields={{ token: first(query.token) }}
        submit="Set the password"
        primary
      >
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
));
