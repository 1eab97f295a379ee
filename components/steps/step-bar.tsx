import { Check } from "lucide-react";
import { Link } from "@/components/ui/link";
import type { Step, StepStatus } from "@/lib/changes/steps";
import { STEPS } from "./steps";

interface Props {
  steps: Record<Step, StepStatus>;
  current: Step | undefined;
  /** A step that has no address is shown, but leads nowhere. */
  links: Partial<Record<Step, string>>;
}

/** On a phone only the step in view has room for its status, which goes below the bar. */
export function StepBar({ steps, current, links }: Props) {
  return (
    <nav aria-label="Steps" className="print:hidden">
      <ol className="grid grid-cols-[repeat(5,auto)] gap-1.5 sm:grid-cols-5 sm:gap-3">
        {STEPS.map(({ step, name }, at) => {
          const { isDone, text } = steps[step];
          const isCurrent = step === current;
          const bar = isCurrent ? "border-accent" : isDone ? "border-good" : "border-rule";
          const className = `group block h-full border-t-[3px] pt-2 max-sm:text-xs ${bar}`;
          const href = links[step];
          const content = (
            <>
              <span
                className={`flex gap-x-1.5 font-semibold max-sm:flex-col sm:items-center ${isCurrent ? "text-accent" : ""}`}
              >
                {isDone ? (
                  <Check role="img" aria-label="Done:" className="size-4 shrink-0 text-good" />
                ) : (
                  <span>{at + 1}</span>
                )}{" "}
                <span
                  className={`max-sm:max-w-18 ${href ? "underline-offset-2 group-hover:underline" : ""}`}
                >
                  {name}
                </span>
              </span>{" "}
              <span className="aside block max-sm:sr-only">{text}</span>
            </>
          );
          return (
            <li key={step}>
              {href ? (
                <Link
                  href={href}
                  aria-current={isCurrent ? "step" : undefined}
                  className={className}
                >
                  {content}
                </Link>
              ) : (
                <div aria-current={isCurrent ? "step" : undefined} className={className}>
                  {content}
                </div>
              )}
            </li>
          );
        })}
      </ol>
      {current && (
        <p aria-hidden className="aside mt-1.5 sm:hidden">
          {steps[current].text}
        </p>
      )}
    </nav>
  );
}
