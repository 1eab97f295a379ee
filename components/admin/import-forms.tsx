"use client";

import { Tabs } from "@base-ui/react/tabs";
import { useState } from "react";
import { showPlan } from "@/components/changes/show-plan";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { Checkbox, Field, Select } from "@/components/ui/field";
import { ProgressBar } from "@/components/ui/progress";
import { upload } from "@/components/ui/upload";
import { messageOf } from "@/lib/errors";
import { slugOf } from "@/lib/formats/names/system-names";
import { generateBenchmark, installBenchmark, loadTable, restoreTable } from "./actions";

export interface BoardChoice {
  slug: string;
  name: string;
  hasEarlierTable: boolean;
}

/** A server action takes a megabyte, with the form's other fields. */
const MAX_TABLE_BYTES = 1e6;

function Identity({ imports = true }: { imports?: boolean }) {
  const [name, setName] = useState("");
  const [typedSlug, setTypedSlug] = useState<string>();
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="Name"
          name="name"
          maxLength={100}
          placeholder="Our invoices"
          onText={setName}
        />
        <Field
          label="Address"
          name="slug"
          value={typedSlug ?? slugOf(name)}
          onText={setTypedSlug}
          required
          pattern="[a-z0-9][a-z0-9\-]*"
          maxLength={60}
          placeholder="our-invoices"
          hint="Lower-case letters, digits and hyphens."
        />
      </div>
      <Checkbox label="Members only" name="membersOnly" />
      {imports && <Checkbox label="Hide the answers, for good" name="hidden" />}
    </>
  );
}

function ZipForm() {
  const [progress, setProgress] = useState<[number, number]>();
  const send = (form: FormData): Promise<ActionResult> =>
    upload<{ id: string }>("/api/v1/imports?plan=true", form, (...sent) => setProgress(sent))
      .then(
        ({ id }) => showPlan(id),
        (error: unknown) => ({ error: messageOf(error) }),
      )
      .finally(() => setProgress(undefined));
  return (
    <ActionForm action={send} submit="Upload and see the plan">
      <Field
        label="Zip file"
        name="file"
        type="file"
        required
        hint="From a zip of documents, schemas and ground truth."
      />
      <Identity />
      {progress && <ProgressBar label="Uploading" done={progress[0]} total={progress[1]} />}
    </ActionForm>
  );
}

function RemoteForm() {
  return (
    <ActionForm action={installBenchmark} submit="Download and see the plan">
      <Field
        label="Source"
        name="source"
        required
        placeholder="hf:owner/name"
        hint="Write hf:owner/name for Hugging Face, or github:owner/name for GitHub."
      />
      <Identity />
    </ActionForm>
  );
}

function GenerateForm() {
  return (
    <ActionForm action={generateBenchmark} submit="Generate">
      <Field
        label="Documents"
        name="documents"
        type="number"
        min={1}
        max={2000}
        defaultValue={80}
        hint="They are made from a secret seed, and their answers stay hidden."
      />
      <Identity imports={false} />
    </ActionForm>
  );
}

async function sendTable(form: FormData): Promise<ActionResult> {
  if ((form.get("file") as File).size <= MAX_TABLE_BYTES) return loadTable(form);
  return { error: "This file is over 1 MB, which is too large for a table of results." };
}

function TableForm({ boards }: { boards: BoardChoice[] }) {
  return (
    <ActionForm action={sendTable} submit="See what would change">
      <Select label="Board" name="slug" options={boards.map(({ slug, name }) => [slug, name])} />
      <Field
        label="Table"
        name="file"
        type="file"
        required
        hint="A CSV file with the columns of LlamaIndex's leaderboard.csv or leaderboard-pro.csv."
      />
      <Field
        label="Where it is from"
        name="source"
        required
        maxLength={200}
        placeholder="owner/name at COMMIT"
        hint="Visitors see this beside the figures. A GitHub repository at a commit becomes a link."
      />
    </ActionForm>
  );
}

export function ImportForms({ boards }: { boards: BoardChoice[] }) {
  const forms = Object.entries({
    Upload: <ZipForm />,
    Download: <RemoteForm />,
    Generate: <GenerateForm />,
    "Reported figures": (
      <div className="space-y-4">
        <TableForm boards={boards} />
        {boards
          .filter(({ hasEarlierTable }) => hasEarlierTable)
          .map(({ slug, name }) => (
            <ActionForm
              key={slug}
              small
              action={restoreTable}
              fields={{ slug }}
              submit={`Put back the earlier table of ${name}`}
            />
          ))}
      </div>
    ),
  });
  return (
    <Tabs.Root defaultValue="Upload" className="space-y-4">
      <Tabs.List aria-label="What to import" className="flex flex-wrap gap-1.5">
        {forms.map(([name]) => (
          <Tabs.Tab
            key={name}
            value={name}
            className="chip cursor-pointer aria-selected:border-ink aria-selected:bg-ink aria-selected:text-paper"
          >
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {forms.map(([name, form]) => (
        // It stays mounted, so that an upload goes on behind another tab.
        <Tabs.Panel key={name} value={name} keepMounted className="max-w-2xl">
          {form}
        </Tabs.Panel>
      ))}
    </Tabs.Root>
  );
}
