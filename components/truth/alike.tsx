import { Checkbox } from "@/components/ui/field";
import { count, plural } from "@/lib/display";
import { sum } from "@/lib/stats/sample";
import type { ShownQuestion } from "@/lib/truth/queue";
import { Key } from "./keys";

interface Props {
  question: ShownQuestion;
  checked: boolean;
  onToggle(): void;
}

/** How many more questions its answer can settle. */
export const countAlike = ({ alike, elsewhere }: ShownQuestion) =>
  alike + sum(elsewhere.map((each) => 1 + each.alike));

/** The offer to settle a habit or a run of rows with one answer, and all that this would settle. */
export function Alike({ question, checked, onToggle }: Props) {
  const { isRecord, habit, alike, elsewhere } = question;
  const total = countAlike(question);
  const documents = elsewhere.length + Number(alike > 0);
  const where = elsewhere.length ? `in ${plural(documents, "document")}` : "in this document";
  const examples = [question, ...elsewhere].flatMap(({ document, examples: own }) =>
    own.map((example) => ({ document, ...example })),
  );
  const ways = habit?.map((way, at) => `choice ${at + 2} ${way}`).join(", and ");
  return (
    <div className="space-y-1.5 rounded-control bg-wash p-2.5">
      <div className="flex items-start gap-2">
        <Key>m</Key>
        <Checkbox
          checked={checked}
          onChange={({ target }) => (onToggle(), target.blur())}
          label={`Let this answer settle ${plural(total, isRecord ? "more row" : "more value")} like it, ${where}`}
        />
      </div>
      <p className="aside">
        The same systems take the same sides.{ways && ` Each time, if choice 1 is right, ${ways}.`}
      </p>
      <details>
        <summary className="text-xs text-soft">See what it would settle</summary>
        <ul tabIndex={0} className="mt-1 max-h-56 space-y-1.5 overflow-y-auto text-xs">
          {examples.map(({ document, path, texts }, at) => (
            <li key={at}>
              <span className="block text-soft">
                {path} in {document}
              </span>
              {texts.map((text, choice) => (
                <span key={choice} className="mr-3">
                  <Key>{String(choice + 1)}</Key> {text || "nothing"}
                </span>
              ))}
            </li>
          ))}
          {total > examples.length && <li>and {count(total - examples.length)} more</li>}
        </ul>
      </details>
    </div>
  );
}
