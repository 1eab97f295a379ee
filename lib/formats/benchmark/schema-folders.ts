import { UserError } from "../../errors";
import { readBytes } from "../disk/files";
import { folderOf } from "../disk/paths";
import { requireJson } from "../parsing/json-text";
import { fileFinder, toDocument } from "./document";
import type { Layout } from "./types";

const GOLD = /^(?<folder>(?:.*\/)?)pdf\+gold\/(?<stem>[^/]+)\.gold\.json$/i;

/** Contextual AI's `<domain>/<type>/*-schema.json` and `pdf+gold/<stem>.gold.json`. */
export const schemaFolders: Layout = {
  name: "Schema folders",
  rulebook: "declared",
  tagsLength: true,
  find(files) {
    const find = fileFinder(files);
    const schemaFiles = files.filter((file) => /-schema\.json$/i.test(file.name));
    const entries = files.flatMap((file) => {
      const { folder, stem } = GOLD.exec(file.name)?.groups ?? {};
      if (folder === undefined || !stem) return [];
      const [schema, ...others] = schemaFiles.filter((each) => folderOf(each.name) === folder);
      if (!schema || others.length) {
        throw new UserError(
          "bad_input",
          `${folder || "The folder"} must hold one *-schema.json, but holds ${schema ? others.length + 1 : "none"}.`,
        );
      }
      const [type, domain] = folder.normalize("NFC").split("/").filter(Boolean).reverse();
      const id = [domain, type, stem.normalize("NFC")].filter(Boolean).join("/");
      const tags = [domain && `domain:${domain}`, type && `type:${type}`].flatMap(
        (tag) => tag ?? [],
      );
      return {
        id,
        file: find(file.name.replace(/\.gold\.json$/i, ".pdf")),
        source: () => [readBytes(schema), readBytes(file)],
        read: ([schemaBytes, gold]: Buffer[]) =>
          toDocument(id, file.name, {
            schema: requireJson(schemaBytes!, schema.name),
            gold: requireJson(gold!, file.name),
            rules: [],
            tags,
          }),
      };
    });
    return { entries };
  },
};
