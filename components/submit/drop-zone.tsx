"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import { droppedFrom, pickedFrom, type Picked } from "./dropped-files";

interface FileButtonProps extends ComponentProps<"input"> {
  webkitdirectory?: string;
  onFiles(files: FileList | null): void;
}

export function FileButton({ onFiles, className = "", children, ...props }: FileButtonProps) {
  function onChange({ target }: { target: HTMLInputElement }) {
    onFiles(target.files);
    // So that choosing the same file again, once mended, counts as a change.
    target.value = "";
  }
  return (
    <label
      className={`button cursor-pointer outline-accent has-focus-visible:outline-2 ${className}`}
    >
      {children}
      {useHydrated() && <input type="file" className="sr-only" {...props} onChange={onChange} />}
    </label>
  );
}

interface AreaProps {
  title: string;
  onDrop(dropped: DataTransfer): void;
  children: ReactNode;
}

export function DropArea({ title, onDrop, children }: AreaProps) {
  const [over, setOver] = useState(false);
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
        onDrop(event.dataTransfer);
      }}
    >
      <p className="font-medium">{title}</p>
      {children}
    </div>
  );
}

/** Takes files and whole folders. */
export function DropZone({ title, onPick }: { title: string; onPick(files: Picked[]): void }) {
  const onFiles = (files: FileList | null) => onPick(pickedFrom(files));
  return (
    <DropArea title={title} onDrop={(dropped) => void droppedFrom(dropped).then(onPick)}>
      <div className="flex justify-center gap-2">
        <FileButton multiple onFiles={onFiles}>
          Choose files
        </FileButton>
        <FileButton webkitdirectory="" onFiles={onFiles}>
          Choose a folder
        </FileButton>
      </div>
    </DropArea>
  );
}
