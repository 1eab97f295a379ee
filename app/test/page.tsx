import { page } from "@/app/_lib/page";
import { NeedsAccount } from "@/components/account/needs-account";
import { startEmpty } from "@/components/changes/actions";
import { BringFiles } from "@/components/changes/bring-files";
import { changeIn, ChangeView } from "@/components/changes/change-view";
import { ChangeNotice } from "@/components/changes/open-changes";
import { OwnList } from "@/components/benchmark/own-list";
import { WhoCanSee } from "@/components/benchmark/who-can-see";
import { StepBar } from "@/components/steps/step-bar";
import { WhatToBring } from "@/components/steps/what-to-bring";
import { ActionForm } from "@/components/ui/action-form";
import { NameField } from "@/components/ui/field";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { first } from "@/components/ui/url";
import { largestUpload } from "@/lib/formats/disk/limits";
import type { Viewer } from "@/lib/accounts/viewer";
import { openCreations } from "@/lib/changes/read";
import { NOT_BEGUN } from "@/lib/changes/steps";
import { benchmarkLimit } from "@/lib/changes/admit";
import { listOwnBenchmarks } from "@/lib/benchmarks/list-own";

export const metadata = { title: "Test your documents" };

async function Start({ viewer, id }: { viewer: Viewer; id: string }) {
  if (!benchmarkLimit())
    return <Empty title="This site does not let accounts bring their own documents" />;
  if (!viewer.account)
    return (
      <NeedsAccount title="You need an account, so that your documents stay yours" next="/test" />
    );
  const shown = await changeIn(viewer, id);
  const others = (await openCreations(viewer)).filter((change) => change.id !== id);
  return (
    <>
      {others.map((change) => (
        <ChangeNotice key={change.id} change={change} />
      ))}
      <BringFiles
        largest={largestUpload()}
        plan={shown && <ChangeView isBeside change={shown} />}
      />
      {!shown && (
        <details>
          <summary className="link py-1">No documents at hand? Start with the fields</summary>
          <ActionForm action={startEmpty} submit="Name the fields">
            <NameField
              label="Name of the benchmark"
              placeholder="Supplier invoices"
              className="sm:w-80"
            />
          </ActionForm>
        </details>
      )}
    </>
  );
}

export default page(async ({ viewer, query }) => (
  <>
    <PageHeader title="Test your documents">
      <p>
        Find out which system reads your own documents best, and what it would cost. It takes five
        steps, and no programming.
      </p>
    </PageHeader>
    {viewer.account && <OwnList {...await listOwnBenchmarks(viewer)} />}
    <StepBar steps={NOT_BEGUN} current="documents" links={{}} />
    <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
      <Section title="Which documents should be read?">
        <WhoCanSee>
          Only you, the people whom you invite and this site’s admins can see it. You can delete it
          for good at any time.
        </WhoCanSee>
        <Start viewer={viewer} id={first(query.change)} />
      </Section>
      <WhatToBring />
    </div>
  </>
));
