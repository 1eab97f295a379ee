import { plural } from "../../display";
import { sum } from "../../stats/sample";
import type { ChangeRequest, Kind, Planning, RequestOf, Revision } from "../types";
import { addDocuments, removeDocuments } from "./documents";
import { changeFields, changeRules } from "./fields";
import { importFiles } from "./import";
import { listCopy } from "./listing";
import { sortDocuments } from "./sorting";
import { replaceTable } from "./table";

type Reviser<K extends Kind> = (planning: Planning, request: RequestOf<K>) => Promise<Revision>;

const REVISERS: { [K in Kind]: Reviser<K> } = {
  import: importFiles,
  documents: addDocuments,
  removal: removeDocuments,
  sorting: sortDocuments,
  schema: changeFields,
  rules: changeRules,
  table: replaceTable,
  listing: listCopy,
  async values(_, { corrections }) {
    const count = sum(corrections.map(({ values, removed }) => values.length + removed.length));
    const where =
      corrections.length > 1 ? plural(corrections.length, "document") : corrections[0]!.document;
    return { note: `${plural(count, "correction")} in ${where}`, corrections };
  },
  decisions: async () => ({ note: "Reviewers’ decisions", takesDecisions: true }),
  comparison: async (_, { drafts }) => ({
    note: "Compared the systems",
    comparesAll: true,
    details: { drafts: drafts || undefined },
  }),
  // Conventions that are settled on the way only say how the same ground truth is read.
  scoring: async ({ version }, { judge, note }) => ({ note, judge, isOriginal: !version?.amended }),
};

export const revisionOf = (planning: Planning, request: ChangeRequest) =>
  (REVISERS[request.kind] as Reviser<Kind>)(planning, request);
