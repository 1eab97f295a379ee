import { ActionForm } from "@/components/ui/action-form";
import { Field, NameField, type Option, Select } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Section } from "@/components/ui/section";
import { factsStamp } from "@/lib/benchmarks/products/edit";
import { listProducts } from "@/lib/benchmarks/products/find";
import { listed } from "@/lib/display";
import type { SystemView } from "@/lib/leaderboard/systems/read-system";
import { joinProduct, leaveProduct, saveProduct } from "./actions";
import { CategoryField, LinkField, WeightsField } from "./fields";

function FactsForm({ view: { recorded, system } }: { view: SystemView }) {
  return (
    <ActionForm
      action={saveProduct}
      fields={{ slug: system.slug, stamp: factsStamp(recorded) }}
      submit="Save the facts"
    >
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        <NameField label="Product name" defaultValue={recorded.name} />
        <Field
          label="Maker"
          name="maker"
          hint="A benchmark that this company publishes counts as its own test."
          maxLength={100}
          defaultValue={recorded.maker}
        />
        <LinkField label="Website" defaultValue={recorded.link} />
        <CategoryField label="Kind" name="kind" defaultValue={recorded.kind} />
        <Field
          label="Underlying model"
          name="model"
          maxLength={100}
          defaultValue={recorded.model}
        />
        <Field
          label="The model’s release date"
          name="releaseDate"
          type="date"
          defaultValue={recorded.releaseDate}
        />
        <WeightsField value={recorded.openWeights} />
      </div>
    </ActionForm>
  );
}

async function GroupForms({ view: { product, system, appearances } }: { view: SystemView }) {
  const others = (await listProducts())
    .filter(({ id }) => id !== product.id)
    .map(({ slug, title, maker }): Option => [slug, maker ? `${title} · ${maker}` : title]);
  const boards = appearances.filter(({ configuration }) => configuration.id === system.id);
  return (
    <>
      <p className="wrap-anywhere">
        This moves the configuration in view: <b>{system.name}</b>, on{" "}
        {listed(boards.map(({ benchmark }) => benchmark.name))}. It keeps its own rows and address.{" "}
        {system.ownerId &&
          "An account owns it, so that account’s later runs of it will count for the product too."}
      </p>
      <ActionForm action={joinProduct} fields={{ slug: system.slug }} submit="Move it there">
        <Select label="Product" name="product" required options={[["", "Choose one"], ...others]} />
      </ActionForm>
      {product.systems.length > 1 && (
        <ActionForm
          action={leaveProduct}
          fields={{ slug: system.slug }}
          submit="Make it a product of its own"
        />
      )}
    </>
  );
}

export function AdminForms({ view }: { view: SystemView }) {
  return (
    <Section
      id="edit"
      title="For admins"
      note="What you change here stays, whatever a later release bundles."
    >
      <Fold title="Edit the facts">
        <FactsForm view={view} />
      </Fold>
      <Fold title="Group it with another product">
        <GroupForms view={view} />
      </Fold>
    </Section>
  );
}
