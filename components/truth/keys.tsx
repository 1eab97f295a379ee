import { useEffect } from "react";

export interface Command {
  key: string;
  label: string;
  run(): void;
}

export const Key = ({ children }: { children: string }) => (
  <kbd className="rounded border border-rule px-1 font-mono text-[11px] text-soft">{children}</kbd>
);

export function useKeys(commands: Command[]) {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (
        event.metaKey ||
        event.ctrlKey ||
        event.altKey ||
        event.repeat ||
        (event.target as Element).closest("input, select, textarea")
      )
        return;
      const command = commands.find(({ key }) => key === event.key);
      if (!command) return;
      event.preventDefault();
      command.run();
    };
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  });
}
