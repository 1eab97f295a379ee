import { type Option, Options } from "../ui/field";

export function DocumentChoice({ chosen, options }: { chosen: string; options: Option[] }) {
  return (
    <select name="id" aria-label="Document" defaultValue={chosen} className="input sm:max-w-md">
      <Options options={options} />
    </select>
  );
}
