import { page, signedIn } from "@/app/_lib/page";
import { makeToken, removeToken } from "@/components/account/actions";
import { OwnRuns } from "@/components/account/own-runs";
import { Profile, Unverified } from "@/components/account/profile";
import { Sessions } from "@/components/account/sessions";
import {
  CurrentPassword,
  DeleteAccountForm,
  SignOutButton,
} from "@/components/account/sign-in-form";
import { Tokens } from "@/components/account/tokens";
import { SavedKeys } from "@/components/runs/saved-keys";
import { UnfinishedRuns } from "@/components/runs/unsubmitted";
import { YourTeams } from "@/components/team/your-teams";
import { YourReports } from "@/components/truth/reports";
import { Field } from "@/components/ui/field";
import { Badge } from "@/components/ui/notice";
import { Reminder } from "@/components/ui/reminder";
import { Section } from "@/components/ui/section";
import { hasPassword } from "@/lib/accounts/profile";
import { listTokens } from "@/lib/accounts/tokens";

export const metadata = { title: "Your account" };

export default page(async ({ viewer, query }) => {
  const { name, email, emailVerified, teams } = signedIn(viewer, "/account");
  return (
    <div className="mx-auto max-w-4xl space-y-4">
      <header className="flex flex-wrap items-center justify-between gap-2">
        <div>
          <h1>{name}</h1>
          <p className="text-soft wrap-anywhere">
            {email} <Badge>{emailVerified ? "verified" : "not verified"}</Badge>
          </p>
        </div>
        <SignOutButton />
      </header>
      {query.done && <Reminder tone="good">The run has been deleted.</Reminder>}
      {!emailVerified && <Unverified />}
      <UnfinishedRuns viewer={viewer} />
      <OwnRuns viewer={viewer} here={{ path: "/account", query: { ...query, done: undefined } }} />
      <YourReports viewer={viewer} />
      <YourTeams teams={teams} />
      <Profile viewer={viewer} />
      <Sessions viewer={viewer} />
      <Tokens
        tokens={await listTokens(viewer)}
        note="A token acts as you, in the API and in extractbench submit."
        make={makeToken}
        revoke={removeToken}
      />
      <SavedKeys viewer={viewer} />
      <Section
        title="Delete your account"
        note={`Removes it with all its submissions, tokens and keys, for good.${teams.length ? " Your teams keep their runs and benchmarks." : ""}`}
      >
        <DeleteAccountForm>
          <div className="grid max-w-xl gap-3 sm:grid-cols-2">
            <Field label="Type your email to confirm" name="email" type="email" required />
            {(await hasPassword(viewer)) && <CurrentPassword />}
          </div>
        </DeleteAccountForm>
      </Section>
    </div>
  );
});
