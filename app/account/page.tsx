import { page, signedIn } from "@/app/_lib/page";
import { removeAccount } from "@/components/account/actions";
import { Profile, Unverified } from "@/components/account/profile";
import { Sessions } from "@/components/account/sessions";
import { SignOutButton } from "@/components/account/sign-in-form";
import { Tokens } from "@/components/account/tokens";
import { deleteRun } from "@/components/submission/actions";
import { ActionForm } from "@/components/ui/action-form";
import { Empty } from "@/components/ui/empty";
import { Field } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { day } from "@/lib/display";
import { readInput } from "@/lib/input";
import { pagingSchema } from "@/lib/leaderboard/query";
import { ownSubmissions } from "@/lib/leaderboard/submission";

export const metadata = { title: "Your account" };

export default page(async ({ viewer, query }) => {
  const { name, email, emailVerified } = signedIn(viewer, "/account");
  const paging = readInput(pagingSchema(25), query);
  const { submissions, total } = await ownSubmissions(viewer, paging);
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
      {!emailVerified && <Unverified />}
      <Section title="Your submissions">
        {total ? (
          <Table
            label="Your submissions"
            textColumns={4}
            head={["System", "Benchmark", "Status", "Visibility", "Submitted"]}
          >
            {submissions.map(({ id, system, benchmark, status, visibility, submittedAt }) => (
              <tr key={id}>
                <th scope="row" className="text">
                  {benchmark ? (
                    <Link href={`/submissions/${id}`} className="link">
                      {system}
                    </Link>
                  ) : (
                    system
                  )}
                </th>
                <td className="text">
                  {benchmark ?? (
                    <div className="flex flex-wrap items-center gap-2">
                      Closed to you
                      <ActionForm
                        small
                        action={deleteRun}
                        fields={{ id }}
                        submit="Delete the run"
                        confirm="Delete this submission and its files for good?"
                      />
                    </div>
                  )}
                </td>
                <td className="text">{status}</td>
                <td className="text">{visibility}</td>
                <td>{day(submittedAt)}</td>
              </tr>
            ))}
          </Table>
        ) : (
          <Empty title="None yet">
            <p>
              Choose <Link href="/">a benchmark</Link> and press “Submit a run”.
            </p>
          </Empty>
        )}
        <Pager here={{ path: "/account", query }} {...paging} total={total} noun="submissions" />
      </Section>
      <Profile viewer={viewer} />
      <Sessions viewer={viewer} />
      <Tokens viewer={viewer} />
      <Section
        title="Delete your account"
        note="Removes it with all its submissions and tokens, for good."
      >
        <ActionForm action={removeAccount} submit="Delete my account">
          <Field
            label="Type your email to confirm"
            name="email"
            type="email"
            required
            className="w-64"
          />
        </ActionForm>
      </Section>
    </div>
  );
});
