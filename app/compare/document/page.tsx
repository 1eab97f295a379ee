import { page } from "@/app/_lib/page";
import { DocumentView } from "@/components/cells/document-view";
import { readInput } from "@/lib/input";
import { cellsQuerySchema } from "@/lib/leaderboard/cells/query";

export const metadata = { title: "Systems compared, cell by cell" };

export default page(({ viewer, query }) =>
  DocumentView({ viewer, ids: readInput(cellsQuerySchema.shape.ids, query.ids), query }),
);
