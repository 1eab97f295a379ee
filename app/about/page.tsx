import { page } from "@/app/_lib/page";
import { currentSite } from "@/app/_lib/site";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { can } from "@/lib/accounts/access";
import { contactHref } from "@/lib/accounts/site-profile";

export const metadata = {
  title: "About this site",
  description: "Who runs this site, how to reach them, and what it keeps about you.",
};

export default page(async ({ viewer }) => {
  const site = await currentSite();
  const { name, operator, contact, privacy } = site;
  const edit = can.administer(viewer) && (
    <Link href="/admin#site" className="button">
      Edit these details
    </Link>
  );
  return (
    <div className="mx-auto max-w-3xl space-y-4 wrap-anywhere">
      <PageHeader title={`About ${name}`} actions={edit}>
        <p>It ranks systems that turn a document and a JSON Schema into JSON.</p>
      </PageHeader>
      <Section title="Who runs it">
        <p>
          {operator ? (
            <>
              This site is run by <b>{operator}</b>
              {!operator.endsWith(".") && "."}
            </>
          ) : (
            "Whoever runs this site has not given their name."
          )}{" "}
          {contact && (
            <>
              To dispute a figure or ask a question, contact{" "}
              <a href={contactHref(site)}>{contact}</a>.
            </>
          )}
        </p>
        <p>
          Each board says who made it, what they sell, and when its figures date from.{" "}
          <Link href="/methods">Methods</Link> says how scores are made, and{" "}
          <Link href="/log">the log</Link> lists what has changed. A run is marked “Verified” only
          by an admin, who says on its page what was checked.
        </p>
      </Section>
      <Section id="privacy" title="Privacy">
        {privacy && <p className="whitespace-pre-line">{privacy}</p>}
        <h3>What this site’s software does</h3>
        <ul className="list-disc space-y-1 pl-5 text-soft">
          <li>Its pages load nothing from other sites, and its cookies are only for signing in.</li>
          <li>
            It keeps a hash of your network address for a time, to limit how much one can ask.
          </li>
          <li>
            An account holds your name, your email, the browsers that you are signed in with, and
            what you upload. You can delete it, with its runs and benchmarks, on your account page.
          </li>
          <li>
            A run is private until you publish it. Your own benchmarks are open to their members and
            to this site’s admins.
          </li>
        </ul>
      </Section>
    </div>
  );
});
