import { issueResetLink } from "../../lib/accounts/administer";
import { OPERATOR } from "../../lib/accounts/viewer";
import { withServices } from "../../lib/server/services";
import { print, readArguments, required } from "./command";

export async function run(args: string[]): Promise<void> {
  const { values } = readArguments(args, [], { email: { type: "string" } });
  const email = required(values.email, "--email");
  print(await withServices(() => issueResetLink(OPERATOR, email)));
}
