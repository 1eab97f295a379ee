"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { planRules } from "@/components/changes/actions";
import { useKept } from "@/components/changes/use-kept";
import type { Action } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { FieldsInFile } from "@/lib/changes/tasks/fields-in-file";
import { count, plural } from "@/lib/display";
import type { FieldList as Listed } from "@/lib/formats/fields/list-sheet";
import { faultsOf, holdsFields } from "@/lib/formats/fields/rows";
import { linesOf, structureOf, type RuledRow } from "@/lib/gold/rules/ruled-rows";
import { SearchInput } from "../ui/field";
import { planFields } from "./actions";
import {
  MAX_BYTES,
  NOTHING,
  schemaKey,
  tableKey,
  typedIn,
  type EditorProps,
  type Kept,
} from "./editor";
import { merged, patched, withoutBlanks, type EditedRow } from "./edits";
import { FieldList } from "./field-list";
import { FromFile } from "./from-file";
import { RuleList } from "./rule-list";
import { SaveBar } from "./save-bar";
import { useFieldsFile } from "./use-fields-file";

const MAX_SHOWN = 100;
const SEARCHED_FROM = 20;

interface Props extends EditorProps {
  view: "fields" | "rules";
  stored: RuledRow[];
  /** By the id of a row. */
  mistakes: Record<string, number> | undefined;
  mayChange: boolean;
}

/** The rows as they are sent: with what was typed tidied, and only the rules that were edited. */
function toSend(rows: EditedRow[], stored: RuledRow[]): RuledRow[] {
  const before = new Map(stored.map((row) => [row.id, row]));
  return withoutBlanks(rows).map(({ isRuled, rule, choices, ...row }) => {
    const isUntouched = String(choices) === String(before.get(row.id)?.choices);
    const tidy = [...new Set(choices?.flatMap((choice) => choice.trim() || []))];
    return {
      ...row,
      name: row.name === before.get(row.id)?.name ? row.name : row.name.trim(),
      choices: row.type === "choice" ? (isUntouched ? choices : tidy) : undefined,
      rule: isRuled ? rule : undefined,
    };
  });
}

export function FieldsForm(props: Props) {
  const { slug, set, from, view, stored, mistakes, isAtStake, mayChange, plan } = props;
  const router = useRouter();
  const [kept, keep] = useKept<Kept<EditedRow[]>>(tableKey(slug, set), NOTHING);
  const [, keepSchema] = useKept<Kept<string>>(schemaKey(slug, set), NOTHING);
  const [search, setSearch] = useState("");
  const [showsAll, setShowsAll] = useState(false);
  const [showsFaults, setShowsFaults] = useState(false);
  const [brought, setBrought] = useState<Listed[]>([]);
  const disabled = !useHydrated() || !mayChange;

  const rows: EditedRow[] = typedIn(kept, from) ?? stored;
  const setRows = (value: EditedRow[]) =>
    keep(JSON.stringify(value) === JSON.stringify(stored) ? undefined : { value, from });
  const sent = toSend(rows, stored);
  const isEdited = JSON.stringify(sent) !== JSON.stringify(toSend(stored, stored));
  const faults = faultsOf(structureOf(sent));
  const showsPlan = !!plan && (kept.isPlanned || !isEdited);

  function take(list: Listed) {
    setBrought([list]);
    setRows(merged(rows, list.rows));
  }

  function onRead(found: FieldsInFile) {
    if ("lists" in found)
      return found.lists.length > 1 ? setBrought(found.lists) : take(found.lists[0]!);
    keepSchema({ value: found.schema, from });
    router.push(withQuery(`/benchmarks/${slug}/rules`, { set, view: "json" }));
  }
  const file = useFieldsFile(slug, onRead);

  const save: Action = async (form) => {
    const [fault] = faults.values();
    setShowsFaults(!!fault);
    if (fault) return { error: fault };
    const rules = sent.flatMap(({ rule }) => rule ?? []);
    const json = JSON.stringify(set ? { set, from, rows: sent } : { rules });
    if (new Blob([json]).size > MAX_BYTES)
      return { error: "This table is too large to send. Make the change under JSON Schema." };
    form.set("json", json);
    form.set("view", view);
    const result = await (set ? planFields : planRules)(form);
    if (result.error) return result;
    keep({ value: rows, from, isPlanned: true });
    setBrought([]);
    return result;
  };

  const all = linesOf(rows).filter(({ row }) => (view === "rules" ? row.rule : !row.isInner));
  const mistakesIn = ({ row }: (typeof all)[number]) => mistakes?.[row.id] ?? 0;
  const wanted = search.toLowerCase();
  const matching = all.filter(
    ({ row, field }) => !row.name || `${row.name} ${field}`.toLowerCase().includes(wanted),
  );
  if (view === "rules") matching.sort((a, b) => mistakesIn(b) - mistakesIn(a));
  const isNew = ({ row }: (typeof all)[number]) => row.id.startsWith("new");
  const lines = matching.filter((line, at) => showsAll || at < MAX_SHOWN || isNew(line));

  const fromFile = !disabled && view === "fields" && (
    <FromFile isLarge={!rows.length} isReading={file.isReading} onFile={file.read} />
  );
  const aside = (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {(all.length > SEARCHED_FROM || search) && (
        <SearchInput
          label="Search fields"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          className="w-40"
        />
      )}
      {rows.length > 0 && fromFile}
    </div>
  );
  const fieldsIn = (list: Listed) =>
    plural(list.rows.filter((row) => !holdsFields(row)).length, "field");

  return (
    <>
      {showsPlan && plan}
      <Section
        title={
          view === "rules" ? "What counts as right?" : "What should be read from each document?"
        }
        note={
          view === "rules"
            ? "Same meaning ignores case, spacing, punctuation, and the way that dates, amounts and names are written. Critical fields get a figure of their own."
            : "You can change these at any time. A field that you rename keeps its answers."
        }
        aside={aside}
      >
        {!rows.length && fromFile}
        {file.error && <Notice tone="bad">{file.error}</Notice>}
        {brought.length > 1 && (
          <Notice>
            <p>The file has several lists of fields. Which is for these documents?</p>
            <div className="flex flex-wrap gap-2">
              {brought.map((list, at) => (
                <button
                  key={at}
                  type="button"
                  className="button whitespace-normal"
                  onClick={() => take(list)}
                >
                  {list.name}, {fieldsIn(list)}
                </button>
              ))}
            </div>
          </Notice>
        )}
        {brought.length === 1 && (
          <Notice tone="good" onDismiss={() => setBrought([])}>
            <p>{fieldsIn(brought[0]!)} read. Please look them over before you save.</p>
            {brought[0]!.notes.map((note) => (
              <p key={note}>{note}</p>
            ))}
          </Notice>
        )}
        {view === "rules" ? (
          <RuleList
            {...{ lines, mistakes, disabled }}
            onChange={(id, rule) => setRows(patched(rows, id, { rule, isRuled: true }))}
          />
        ) : (
          <FieldList
            {...{ rows, lines, disabled }}
            faults={showsFaults ? faults : new Map()}
            onChange={setRows}
            onPaste={(text) => file.read(new File([text], "what you pasted.tsv"))}
          />
        )}
        {lines.length < matching.length && (
          <button type="button" className="link py-1" onClick={() => setShowsAll(true)}>
            Show all {count(matching.length)}
          </button>
        )}
      </Section>
      {isEdited && !showsPlan && (
        <SaveBar
          {...{ slug, isAtStake }}
          action={save}
          onUndo={() => (keep(undefined), setBrought([]))}
        />
      )}
    </>
  );
}
