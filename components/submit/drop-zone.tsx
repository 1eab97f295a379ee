"use client";

import { useState, type ComponentProps } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import { droppedFrom, pickedFrom, type Picked } from "./dropped-files";

interface Props {
  title?: string;
  onPick(files: Picked[]): void;
}

export function DropZone({
  title = "Drop prediction files, a folder or a zip here",
  onPick,
}: Props) {
  const [over, setOver] = useState(false);
  const hydrated = useHydrated();
  const chooser = (
    label: string,
    props: ComponentProps<"input"> & { webkitdirectory?: string },
  ) => (
    <label className="button cursor-pointer outline-accent has-focus-visible:outline-2">
      {label}
      {hydrated && (
        <input
          type="file"
          className="sr-only"
          {...props}
          onChange={({ target }) => {
            onPick(pickedFrom(target.files));
            // So that choosing the same file again, once mended, counts as a change.
            target.value = "";
          }}
        />
      )}
    </label>
  );
  return (
    <div
      className={`space-y-3 rounded border-2 border-dashed p-6 text-center ${over ? "border-accent bg-wash" : "border-soft/50"}`}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        void droppedFrom(event.dataTransfer).then(onPick);
      }}
    >
      <p className="font-medium">{title}</p>
      <div className="flex justify-center gap-2">
        {chooser("Choose files", { multiple: true })}
        {chooser("Choose a folder", { webkitdirectory: "" })}
      </div>
    </div>
  );
}
