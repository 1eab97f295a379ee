import { pictureFile } from "@/app/_lib/public-file";
import { runPicture } from "@/lib/publication/pictures/of-run";

export const dynamic = "force-dynamic";

export const GET = pictureFile(({ visitor, params }) => runPicture(visitor, params.id));
