import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Reminder } from "@/components/ui/reminder";
import { Section } from "@/components/ui/section";
import { canSendMail } from "@/lib/accounts/mail";
import { hasPassword } from "@/lib/accounts/profile";
import type { Viewer } from "@/lib/accounts/viewer";
import { askForVerification, saveEmail, saveName, savePassword } from "./actions";
import { CurrentPassword, NewPassword } from "./sign-in-form";

export function Unverified() {
  if (!canSendMail()) return null;
  return (
    <Reminder tone="warn">
      <p>
        Your email is not verified. Until it is, you share a quota with others on your network on
        benchmarks with hidden answers.
      </p>
      <ActionForm small action={askForVerification} submit="Email me a new link" />
    </Reminder>
  );
}

export async function Profile({ viewer }: { viewer: Viewer }) {
  const { name } = viewer.account!;
  const asksPassword = await hasPassword(viewer);
  return (
    <div className="grid gap-8 sm:grid-cols-3">
      <Section title="Name">
        <ActionForm action={saveName} fields={{ was: name }} submit="Change name">
          <Field
            label="Your name"
            name="name"
            required
            maxLength={80}
            defaultValue={name}
            autoComplete="name"
          />
        </ActionForm>
      </Section>
      <Section title="Email">
        <ActionForm
          action={saveEmail}
          submit="Change email"
          confirm="Change your email? You will sign in with the new one, which starts unverified."
        >
          <Field label="New email" name="email" type="email" required autoComplete="email" />
          {asksPassword && <CurrentPassword />}
        </ActionForm>
      </Section>
      <Section title="Password">
        <ActionForm
          action={savePassword}
          submit={asksPassword ? "Change password" : "Set a password"}
        >
          {asksPassword && <CurrentPassword />}
          <NewPassword label="New password" />
        </ActionForm>
      </Section>
    </div>
  );
}
