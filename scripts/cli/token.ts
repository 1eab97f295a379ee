import { ensureUser } from "../../lib/accounts/administer";
import { createToken } from "../../lib/accounts/tokens";
import { findAccount, OPERATOR } from "../../lib/accounts/viewer";
import { withServices } from "../../lib/server/services";
import { print, printError, readArguments, required } from "./command";

export async function run(args: string[]): Promise<void> {
  const { values } = readArguments(args, [], {
    email: { type: "string" },
    admin: { type: "boolean", default: false },
    "take-over": { type: "boolean", default: false },
  });
  const email = required(values.email, "--email");
  await withServices(async () => {
    const takeOver = values["take-over"];
    const { id, takenOver } = await ensureUser(OPERATOR, email, values.admin, { takeOver });
    if (takenOver) printError(`Whoever registered ${email} can no longer sign in to it.`);
    const owner = { ...OPERATOR, account: await findAccount({ id }) };
    print(await createToken(owner, { name: "Command line" }));
  });
}
