import { groupBy } from "../../../group-by";
import { lastStep, loose } from "../../disk/paths";

/**
 * Finds things by a document's key: the whole of it, or else its last step if that is unambiguous.
 */
export class Keyed<T extends { key: string }> {
  private readonly byKey: Map<string, T[]>;
  private readonly byStem: Map<string, T[]>;

  constructor(items: T[]) {
    this.byKey = groupBy(items, ({ key }) => loose(key));
    this.byStem = groupBy(items, ({ key }) => loose(lastStep(key)));
  }

  at(key: string): T[] {
    const found = this.byKey.get(loose(key)) ?? [];
    const exact = found.filter((item) => item.key === key);
    return exact.length ? exact : found;
  }

  /** What has this last step, if it all lies at one key. */
  named(key: string): T[] {
    const found = this.byStem.get(loose(lastStep(key))) ?? [];
    return found.every((item) => loose(item.key) === loose(found[0]!.key)) ? found : [];
  }

  find(key: string): T[] {
    const found = this.at(key);
    return found.length ? found : this.named(key);
  }
}
