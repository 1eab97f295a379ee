import { page } from "@/app/_lib/page";
import { benchmarkMetadata } from "./load";
import { rankingPage } from "./ranking";

export const generateMetadata = benchmarkMetadata();

export default page(rankingPage);
