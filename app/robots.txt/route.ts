import { publicFile } from "@/app/_lib/public-file";
import { robotsTxt } from "@/lib/publication/crawlers";

export const dynamic = "force-dynamic";

export const GET = publicFile("text/plain", async () => robotsTxt());
