import { rewrite, type Rewrite } from "../../benchmarks/tasks/rewrite";
import { isDrafted } from "../../gold/provisional";
import { fieldOfPath } from "../../json/path";
import type { RulebookName } from "../../scoring";
import { documentFormat } from "../../store/formats";
import { Spool } from "../../store/spool";

interface Input extends Rewrite {
  content: Uint8Array[];
  rulebook: RulebookName;
  hasQuestions: boolean;
}

/** For a public board, which never scores an undecided cell: a draft that has any is left out. */
export function copyDocument(input: Input) {
  const original = documentFormat.unpack(input.content);
  const isUndecided = Object.values(original.provenance ?? {}).includes("undecided");
  const isOpen = isDrafted(original) && (input.hasQuestions || isUndecided);
  const rules = original.rules.filter(({ field_path }) => fieldOfPath(field_path) === field_path);
  const document = isOpen ? { ...original, gold: null, rules, provenance: undefined } : original;

  const spool = new Spool(input.spoolPath, input.keyPrefix);
  return { row: rewrite(document, input.rulebook, input, spool), values: spool.list() };
}
