import { pictureFile } from "@/app/_lib/public-file";
import { overviewPicture } from "@/lib/publication/pictures/of-overview";

export const dynamic = "force-dynamic";

export const GET = pictureFile(overviewPicture);
