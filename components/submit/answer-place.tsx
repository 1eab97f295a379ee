import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";

interface Props {
  /** The places that have an equal claim to be the answer. */
  places: string[];
  answerPath: string;
  onChoose(path: string): void;
}

export function WhichPlace({ places, onChoose }: Omit<Props, "answerPath">) {
  if (!places.length) return null;
  return (
    <Notice tone="warn">
      <p>
        <b>Which of these is the answer?</b> They fit the schema equally well.
      </p>
      <div className="flex flex-wrap gap-2">
        {places.map((place) => (
          <button key={place} type="button" className="button" onClick={() => onChoose(place)}>
            {place === "$" ? "The top level" : <code>{place}</code>}
          </button>
        ))}
      </div>
    </Notice>
  );
}

/** Asks where the answer is if that was not decided, and otherwise lets the user overrule it. */
export function AnswerPlace({ places, answerPath, onChoose }: Props) {
  return (
    <>
      <WhichPlace places={places} onChoose={onChoose} />
      <details open={answerPath !== ""}>
        <summary className="cursor-pointer text-xs text-soft">
          Read the answer from another place
        </summary>
        <form
          className="mt-2 space-y-2"
          onSubmit={(event) => {
            event.preventDefault();
            onChoose(String(new FormData(event.currentTarget).get("answerPath")).trim());
          }}
        >
          <Field
            key={answerPath}
            label="Answer path"
            name="answerPath"
            maxLength={200}
            defaultValue={answerPath}
            hint="Such as result.final. Leave it empty to have the answer found."
          />
          <button className="button button-small">Read again</button>
        </form>
      </details>
    </>
  );
}
