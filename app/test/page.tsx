import { page } from "@/app/_lib/page";
import { BringFiles } from "@/components/own-benchmark/bring-files";
import { OwnList } from "@/components/own-benchmark/own-list";
import { WhatToBring } from "@/components/own-benchmark/what-to-bring";
import { WhoCanSee } from "@/components/own-benchmark/who-can-see";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { largestUpload } from "@/lib/formats/limits";
import { benchmarkLimit } from "@/lib/own-benchmarks/admit";
import { listOwnBenchmarks } from "@/lib/own-benchmarks/list";

export const metadata = { title: "Test your documents" };

function Start({ isSignedIn }: { isSignedIn: boolean }) {
  if (!benchmarkLimit())
    return <Empty title="This site does not let accounts bring their own documents" />;
  if (isSignedIn) return <BringFiles largest={largestUpload()} />;
  return (
    <Empty title="You need an account, so that your documents stay yours">
      <p>
        <Link href={withQuery("/register", { next: "/test" })}>Create an account</Link> or{" "}
        <Link href={withQuery("/signin", { next: "/test" })}>sign in</Link>.
      </p>
    </Empty>
  );
}

export default page(async ({ viewer }) => (
  <>
    <PageHeader title="Test your documents">
      <p>Compare systems on your own documents, in private. You need no ground truth to start.</p>
    </PageHeader>
    {viewer.account && <OwnList {...await listOwnBenchmarks(viewer)} />}
    <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
      <Section title="Start a benchmark">
        <WhoCanSee>
          Only you, the people whom you invite and this site’s admins can see it. You can delete it
          for good at any time.
        </WhoCanSee>
        <Start isSignedIn={!!viewer.account} />
      </Section>
      <WhatToBring />
    </div>
  </>
));
