import { redirect } from "next/navigation";
import { metadataOf, page } from "@/app/_lib/page";
import { STEPS } from "@/components/steps/steps";
import { openingStepOf } from "@/lib/changes/steps";
import { describeRanking } from "./metadata";
import { rankingPage } from "./ranking";

export const generateMetadata = metadataOf(describeRanking);

export default page(async (context) => {
  const { viewer, params } = context;
  const opening = viewer.account && (await openingStepOf(viewer, params.slug));
  const path = STEPS.find(({ step }) => step === opening)?.path;
  if (path) redirect(`/benchmarks/${params.slug}${path}`);
  return rankingPage(context);
});
