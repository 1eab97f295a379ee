import { useState, type ReactNode } from "react";
import { PickForm, type PickField, type PickValues } from "@/components/reading/pick-form";
import { Notice } from "@/components/ui/notice";
import type { UploadError } from "@/components/ui/upload";
import type { Checked, Upload } from "./use-upload";

/** `places` have an equal claim to be the answer. */
function WhichPlace({ places, onChoose }: { places: string[]; onChoose(place: string): void }) {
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

const fieldsOf = (choices: UploadError["choices"] = {}): PickField[] => [
  {
    name: "answerPath",
    label: "Answer path",
    hint: "The key or column with the answer, such as result.final. Leave it empty to have it found.",
    choices: choices.answerPath ?? [],
  },
  {
    name: "idKey",
    label: "Key or column that names the document",
    hint: "Such as file_name.",
    choices: choices.idKey ?? [],
  },
  {
    name: "folder",
    label: "Only this folder or file",
    hint: "For files that hold several runs. One of a file’s systems can be named too.",
    choices: choices.folder ?? [],
  },
];

interface Props {
  upload: Upload<Checked>;
  /** The report of how they were read. */
  children?: ReactNode;
}

/** Asks where the answer is if that was not decided, and otherwise lets the user overrule it. */
export function AnswerPlace({ upload: { files, checked, error, picks, send }, children }: Props) {
  const check = checked?.check;
  const onPick = (chosen: PickValues) => send(files, chosen);
  // Only a refusal lists the runs, and they stay on offer for as long as the files are the same.
  const [runs, setRuns] = useState({ files, folder: [] as string[] });
  const folder = error?.choices?.folder;
  if (folder?.length && folder !== runs.folder) setRuns({ files, folder });
  const choices: UploadError["choices"] = { ...(check?.choices ?? error?.choices) };
  if (runs.files === files && runs.folder.length) choices.folder = runs.folder;
  if (!check && error?.status !== 422) return null;
  return (
    <>
      <WhichPlace
        places={check?.ambiguousPlaces ?? []}
        onChoose={(answerPath) => onPick({ ...picks, answerPath })}
      />
      {children}
      <PickForm fields={fieldsOf(choices)} picks={picks} isNeeded={!check} onPick={onPick} />
    </>
  );
}
