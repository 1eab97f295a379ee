import { ActionForm } from "@/components/ui/action-form";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import type { Viewer } from "@/lib/accounts/viewer";
import { day } from "@/lib/display";
import { listSavedKeys } from "@/lib/paid-runs/keys";
import { removeKey } from "./actions";

export async function SavedKeys({ viewer }: { viewer: Viewer }) {
  const keys = await listSavedKeys(viewer);
  if (!keys.length) return null;
  return (
    <Section
      title="Providers’ keys"
      note="They are encrypted, and only your own runs use them. Your API tokens can start such runs."
    >
      <Table label="Providers’ keys" textColumns={3} head={["Provider", "Key", "Saved", "Action"]}>
        {keys.map(({ provider, name, ending, createdAt }) => (
          <tr key={provider}>
            <th scope="row">{name}</th>
            <td className="text">
              {ending === null ? "The site can no longer read it" : `••••${ending}`}
            </td>
            <td className="text">{day(createdAt)}</td>
            <td>
              <ActionForm small action={removeKey} fields={{ provider }} submit="Forget" />
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
