"use client";

import { useState } from "react";
import type { SubmitChoices } from "@/lib/submissions/teams/choices";
import { Select } from "../ui/field";

/** On the submit page: whose the run is to be. */
export function OwnerChoice({ owners, chosen }: SubmitChoices) {
  const [teamId, setTeamId] = useState(chosen);
  const { name, left, quota } = owners.find(({ id }) => id === teamId) ?? owners.at(-1)!;
  const who = name
    ? `Everyone in ${name} can see and change the run.`
    : "Your teams do not get it.";
  const allowance = quota === undefined ? "" : ` ${left} of ${quota} submissions a day are left.`;
  return (
    <Select
      label="Submit for"
      name="team"
      value={teamId}
      onChange={(event) => setTeamId(event.target.value)}
      hint={who + allowance}
      options={owners.map(({ id, name }) => [id, name || "Only me"])}
    />
  );
}
