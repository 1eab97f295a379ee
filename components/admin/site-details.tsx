import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { siteProfileStamp, type SiteProfile } from "@/lib/accounts/site-profile";
import { saveSiteDetails } from "./actions";

export function SiteDetails({ site }: { site: SiteProfile }) {
  const note = (
    <>
      These show in the header, footer and titles, on the <Link href="/about">About page</Link>, and
      in mail, citations, embeds and the feed.
    </>
  );
  return (
    <Section id="site" title="This site" note={note}>
      <ActionForm
        action={saveSiteDetails}
        fields={{ stamp: siteProfileStamp(site) }}
        submit="Save the details"
      >
        <div className="grid gap-3 md:grid-cols-3">
          <Field label="Site name" name="name" defaultValue={site.name} required maxLength={40} />
          <Field
            label="Who runs it"
            name="operator"
            hint="A person or an organisation. Citations name it as their author."
            defaultValue={site.operator}
            maxLength={100}
          />
          <Field
            label="Contact"
            name="contact"
            hint="An email address or a web address, for disputes and questions."
            defaultValue={site.contact}
            maxLength={200}
          />
        </div>
        <Field
          label="Privacy note"
          name="privacy"
          hint="Plain text. The About page also says what this software stores."
          defaultValue={site.privacy}
          multiline
          rows={4}
          maxLength={10_000}
        />
      </ActionForm>
    </Section>
  );
}
