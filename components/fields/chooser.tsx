import { ChoiceMenu, type Choice } from "@/components/ui/menu";
import { Segments } from "../ui/segments";

const MAX_SIDE_BY_SIDE = 4;

/** A few choices stand side by side, and more go into a menu. */
export function Chooser({ label, choices }: { label: string; choices: Choice[] }) {
  if (choices.length < 2) return null;
  const current = choices.find(({ chosen }) => chosen);
  if (choices.length > MAX_SIDE_BY_SIDE)
    return <ChoiceMenu label={current ? `${label}: ${current.label}` : label} choices={choices} />;
  return <Segments label={label} choices={choices} />;
}
