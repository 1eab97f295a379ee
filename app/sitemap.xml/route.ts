import { publicFile } from "@/app/_lib/public-file";
import { sitemapXml } from "@/lib/publication/crawlers";

export const dynamic = "force-dynamic";

export const GET = publicFile("application/xml", sitemapXml);
