import { type Section, sectionArea } from "../model/air.ts";
import { fitsWithin, type Sizer } from "../systems/sizer.ts";
import type { DuctNode } from "./duct_tree.ts";

/** Adds up the flows of a tree and gives each run a section, in place. A duct keeps its section round a bend. */
export function sizeTree(root: DuctNode, sizer: Sizer): void {
  root.flow = sizeRuns(root.children[0], sizer, true).flow;
}

// The runs from `first` to the next junction carry the same air, so they share one section where they can.
function sizeRuns(first: DuctNode, sizer: Sizer, fromMover: boolean): DuctNode {
  const runs = [first];
  let last = first;
  while (last.children.length === 1) runs.push(last = last.children[0]);
  if (last.children.length) {
    last.flow = last.children.reduce((sum, child) => sum + sizeRuns(child, sizer, false).flow, 0);
  }
  const ownRole = fromMover || last.children.length || !last.branch ? "main" : "branch";
  let section: Section | undefined;
  for (const run of runs) {
    const role = run.main ? "main" : ownRole;
    const cap = sizer.rules.caps[role];
    if (!section || !fitsWithin(section, run.limit) || last.flow > sectionArea(section) * cap) {
      section = sizer.sectionFor(last.flow, role, run.limit);
    }
    run.flow = last.flow;
    run.section ??= section;
    run.velocityCap ??= cap;
  }
  return first;
}
