import { page } from "@/app/_lib/page";
import { DocumentView } from "@/components/cells/document-view";

export const metadata = { title: "A document, cell by cell" };

export default page(({ viewer, params, query }) =>
  DocumentView({ viewer, ids: [params.id], query }),
);
