import { FileSpreadsheet } from "lucide-react";
import { useState } from "react";

interface Props {
  /** The table is empty, so this is the way to start. */
  isLarge: boolean;
  isReading: boolean;
  onFile(file: File): void;
}

export function FromFile({ isLarge, isReading, onFile }: Props) {
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null) => files?.[0] && onFile(files[0]);
  const chooser = (
    <label
      className={`button cursor-pointer outline-accent has-focus-visible:outline-2 ${isLarge ? "button-primary" : ""}`}
    >
      <FileSpreadsheet aria-hidden className="size-4" />
      {isLarge ? "Choose a file" : "Add from a file"}
      {isReading && "…"}
      <input
        type="file"
        className="sr-only"
        onChange={({ target }) => {
          take(target.files);
          // So that choosing the same file again, once mended, counts as a change.
          target.value = "";
        }}
      />
    </label>
  );
  if (!isLarge) return chooser;
  return (
    <div
      className={`space-y-3 rounded border-2 border-dashed p-6 text-center ${isOver ? "border-accent bg-wash" : "border-soft/50"}`}
      onDragOver={(event) => (event.preventDefault(), setOver(true))}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => (event.preventDefault(), setOver(false), take(event.dataTransfer.files))}
    >
      <p className="font-medium">Drop a spreadsheet that lists your fields here</p>
      <p className="text-soft">
        A row for each field is enough. A sheet of answers or a system’s output will do as well.
      </p>
      {chooser}
    </div>
  );
}
