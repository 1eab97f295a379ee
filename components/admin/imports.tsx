import { ChangeNotice } from "@/components/changes/open-changes";
import { Section } from "@/components/ui/section";
import type { ListedChange } from "@/lib/changes/read";
import { ImportForms, type BoardChoice } from "./import-forms";

export function Imports({ changes, boards }: { changes: ListedChange[]; boards: BoardChoice[] }) {
  return (
    <Section
      id="imports"
      title="Imports"
      note="Add a benchmark of your own, or figures that others have published. You see what would change before anything does."
    >
      {changes.map((change) => (
        <ChangeNotice key={change.id} change={change} named />
      ))}
      <ImportForms boards={boards} />
    </Section>
  );
}
