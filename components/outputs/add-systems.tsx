"use client";

import { useRef, useState } from "react";
import { DropZone } from "@/components/submit/drop-zone";
import type { Picked } from "@/components/submit/dropped-files";
import type { Largest } from "@/components/submit/use-upload";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import { systemKeyOf } from "@/lib/formats/names/system-names";
import { addSystems } from "./actions";
import { groupBySystem, isLitter, type SystemFiles } from "./group-by-system";
import { NewSystem } from "./new-system";

const MAX_AT_ONCE = 15;

async function add(form: FormData): Promise<ActionResult> {
  if (form.getAll("upload").includes(""))
    return { error: "Some files have not been read. Wait for them, or leave that system out." };
  const names = form.getAll("system").map((name) => systemKeyOf(String(name)));
  if (new Set(names).size < names.length) return { error: "Give each system a name of its own." };
  return addSystems(form);
}

export function AddSystems({
  slug,
  documents,
  present,
  largest,
}: {
  slug: string;
  documents: string[];
  /** The names of the systems that are here already. */
  present: string[];
  largest: Largest;
}) {
  const [systems, setSystems] = useState<(SystemFiles & { key: number })[]>([]);
  const [passedOver, setPassedOver] = useState<string[]>([]);
  const keys = useRef(0);
  const keyed = (system: SystemFiles) => ({ ...system, key: keys.current++ });
  function onPick(files: Picked[]) {
    const found = groupBySystem(files, documents);
    const used = new Set(found.flatMap((system) => system.files));
    setPassedOver(
      files.filter((file) => !used.has(file) && !isLitter(file)).map(({ name }) => name),
    );
    // A folder that is chosen again, once its files are mended, takes its own place.
    const others = systems.filter(({ name }) => !found.some((system) => system.name === name));
    setSystems([...others, ...found.map(keyed)]);
  }
  const join = () =>
    setSystems([keyed({ name: "", files: systems.flatMap(({ files }) => files) })]);
  const joinButton = (
    <button type="button" className="link" onClick={join}>
      These files are all from one system
    </button>
  );
  return (
    <div className="space-y-4">
      <DropZone
        title="Drop each system's outputs here: a folder, a zip, a sheet or a JSON Lines file for each"
        onPick={onPick}
      />
      {passedOver.length > 0 && (
        <p className="aside wrap-anywhere">Passed over: {passedOver.join(", ")}</p>
      )}
      {systems.length > MAX_AT_ONCE ? (
        <Notice tone="warn">
          <p>
            That looks like {systems.length} systems, and {MAX_AT_ONCE} can be added at once.
          </p>
          <p className="flex flex-wrap gap-x-4">
            {joinButton}
            <button className="link" onClick={() => setSystems([])}>
              Start again
            </button>
          </p>
        </Notice>
      ) : (
        systems.length > 0 && (
          <ActionForm
            action={add}
            fields={{ slug }}
            submit={`Add ${plural(systems.length, "system")}`}
            primary
          >
            <ul aria-label="Systems to add" className="divide-y divide-rule">
              {systems.map(({ key, ...system }) => (
                <NewSystem
                  key={key}
                  {...{ slug, largest, present, ...system }}
                  onRemove={() => setSystems(systems.filter((other) => other.key !== key))}
                />
              ))}
            </ul>
            {systems.length > 1 && <p className="text-xs">{joinButton}</p>}
          </ActionForm>
        )
      )}
    </div>
  );
}
