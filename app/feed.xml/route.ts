import { publicFile } from "@/app/_lib/public-file";
import { readInput } from "@/lib/input";
import { FEED_TYPE, feedXml } from "@/lib/publication/feed";
import { logQuerySchema } from "@/lib/publication/log/read-log";

export const dynamic = "force-dynamic";

export const GET = publicFile(FEED_TYPE, ({ query }) => feedXml(readInput(logQuerySchema, query)));
