import { FileSpreadsheet } from "lucide-react";
import { DropArea, FileButton } from "../submit/drop-zone";

interface Props {
  /** The table is empty, so this is the way to start. */
  isLarge: boolean;
  isReading: boolean;
  onFile(file: File): void;
}

export function FromFile({ isLarge, isReading, onFile }: Props) {
  const take = (files: FileList | null) => files?.[0] && onFile(files[0]);
  const chooser = (
    <FileButton className={isLarge ? "button-primary" : ""} onFiles={take}>
      <FileSpreadsheet aria-hidden className="size-4" />
      {isLarge ? "Choose a file" : "Add from a file"}
      {isReading && "…"}
    </FileButton>
  );
  if (!isLarge) return chooser;
  return (
    <DropArea
      title="Drop a spreadsheet that lists your fields here"
      onDrop={({ files }) => take(files)}
    >
      <p className="text-soft">
        A row for each field is enough. A sheet of answers or a system’s output will do as well.
      </p>
      {chooser}
    </DropArea>
  );
}
