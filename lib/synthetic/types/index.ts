import { creditorSchedule } from "./creditor-schedule";
import { customsEntry } from "./customs-entry";
import { fundHoldings } from "./fund-holdings";
import { packingList } from "./packing-list";
import { remittance } from "./remittance";
import { rentRoll } from "./rent-roll";
import { vehicleValuation } from "./vehicle-valuation";
import { wellPermit } from "./well-permit";

/** The order is part of what a seed gives. */
export const DOCUMENT_TYPES = [
  fundHoldings,
  wellPermit,
  customsEntry,
  vehicleValuation,
  packingList,
  remittance,
  creditorSchedule,
  rentRoll,
];
