import type { CheckReport } from "../../model/report.ts";
import { Faults } from "../faults.ts";
import { checkAccess } from "./access.ts";
import { checkInsulation } from "./cold_spaces.ts";
import { checkBalancing, checkZoneControl } from "./controls.ts";
import { crossingsOf } from "./crossings.ts";
import { officeOutletsOf, shareFedThroughRooms, shareNearReturn } from "./customs.ts";
import { checkCapture, checkCookers, checkWetRooms } from "./extract.ts";
import type { Installation } from "./installation.ts";
import { checkReturnAir } from "./return_air.ts";
import { checkCompartments, checkDwellingAir, separates } from "./separation.ts";
import { checkSpentAir } from "./spent_air.ts";
import { checkUnits } from "./units.ts";

/** What the rules of practice find, and the two customs that are only measured. */
export type PracticeFindings = Pick<CheckReport, "faults" | "waived" | "fedThroughRooms" | "supplyNearReturn">;

/** Holds a building's air systems to the rules of practice. A bare region, or a building without air, has none. */
export function checkPractice(installation: Installation): PracticeFindings {
  const { building, terminals, connected } = installation;
  if (building.region || !terminals.length) return { faults: [], waived: [], fedThroughRooms: 0, supplyNearReturn: 0 };
  const found = new Faults();
  const hasOffices = officeOutletsOf(installation).length > 0;
  const crossings = crossingsOf(
    installation,
    (host) => (hasOffices && "from" in host) || separates(installation, host),
  );
  checkDwellingAir(installation, found);
  checkCompartments(installation, crossings, found);
  checkSpentAir(installation, found);
  checkReturnAir(installation, found);
  checkWetRooms(installation, found);
  checkCookers(installation, found);
  checkCapture(installation, found);
  checkInsulation(installation, found);
  checkAccess(installation, found);
  checkBalancing(installation, found);
  checkZoneControl(installation, found);
  // A vent that gets no air upsets the flows of its unit, and is at fault already.
  if (connected.size === terminals.length) checkUnits(installation, found);
  const waived = new Set<string>(building.waived);
  return {
    faults: found.list.filter(({ kind }) => !waived.has(kind)),
    waived: found.list.filter(({ kind }) => waived.has(kind)),
    fedThroughRooms: shareFedThroughRooms(installation, crossings),
    supplyNearReturn: shareNearReturn(installation),
  };
}
