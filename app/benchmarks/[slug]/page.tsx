import { metadataOf, page } from "@/app/_lib/page";
import { describeRanking } from "./metadata";
import { rankingPage } from "./ranking";

export const generateMetadata = metadataOf(describeRanking);

export default page(rankingPage);
