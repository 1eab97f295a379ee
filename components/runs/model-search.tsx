import { Combobox } from "@base-ui/react/combobox";
import { Search } from "lucide-react";
import { useState } from "react";
import { useJson } from "../cells/use-json";
import { withQuery } from "../ui/url";
import { payeeOf, type Payee } from "./draft";

interface Found {
  extractor: string;
  title: string;
}

/** A model that the price list lacks can be named in full. */
function typedModel(text: string, payees: Payee[]): Found[] {
  const [, title] = /^[a-z]+:([\w.:/@+~-]+)$/.exec(text) ?? [];
  const isModel = payeeOf(payees, { extractor: text })?.kind === "model";
  return title && isModel ? [{ extractor: text, title }] : [];
}

export function ModelSearch({ payees, onPick }: { payees: Payee[]; onPick(found: Found): void }) {
  const [text, setText] = useState("");
  const search = text.trim();
  const found = useJson<{ extractors: Found[] }>(withQuery("/api/v1/extractors", { q: search }))
    .value?.extractors;
  const listed = found ?? [];
  const isListed = listed.some(({ extractor }) => extractor === search);
  return (
    <Combobox.Root<Found>
      items={isListed ? listed : [...listed, ...typedModel(search, payees)]}
      filter={null}
      value={null}
      inputValue={text}
      itemToStringLabel={() => ""}
      autoHighlight
      onInputValueChange={setText}
      onValueChange={(picked) => picked && onPick(picked)}
    >
      <div className="relative">
        <Search aria-hidden className="absolute top-2.5 left-2.5 size-4 text-soft" />
        <Combobox.Input
          aria-label="Search models and tiers"
          placeholder="Search models"
          maxLength={200}
          className="input w-44 pl-8"
        />
      </div>
      <Combobox.Portal>
        <Combobox.Positioner sideOffset={6} align="start" collisionPadding={8} className="z-40">
          <Combobox.Popup className="popup max-h-[min(22rem,var(--available-height))] w-80">
            <Combobox.Empty className="text-soft not-empty:px-2.5 not-empty:py-2">
              {found && "None is listed by that name. Write it in full, as in openai:MODEL."}
            </Combobox.Empty>
            <Combobox.List>
              {(item: Found) => (
                <Combobox.Item key={item.extractor} value={item} className="menu-item">
                  <span className="grow wrap-anywhere">{item.title}</span>
                  <span className="aside shrink-0">{payeeOf(payees, item)?.name}</span>
                </Combobox.Item>
              )}
            </Combobox.List>
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
}
