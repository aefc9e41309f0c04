import { clamp } from "../../geometry/clamp.ts";
import { areaOf, boundsOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { Refusal } from "../../model/errors.ts";
import { networksOf } from "./network.ts";
import type { Layout, Scheme, Schemer } from "./scheme.ts";

/** A network, its place among the networks, and the number of a variant of its core. */
interface Try {
  readonly network: readonly Segment[];
  readonly rank: number;
  readonly variant: number;
}

const MOST_NETWORKS = 8, MOST_VARIANTS = 6;
// m² of floor planned in all, and bounds on the plans compared. The third is another core on the best network, which
// makes little difference to a floor that is larger than the whole budget.
const SEARCH_AREA = 5000, COMPARED = { large: 2, fewest: 3, most: 14 } as const;
const GIVE_UP_AREA = 400_000; // m² of floor tried in all, so that a huge footprint is refused sooner
// Shares of a floor: waste that ends the search, and what each try forgives.
const GOOD_ENOUGH = 0.05, LATER_TRY = 0.006;
const LATER_NETWORK = 0.04; // The share of a floor that each less promising network must save.

/**
 * Plans the tiers of a block. It tries corridor networks and seeded variants of the core in turn, until the typical
 * storey wastes little floor, and keeps the best.
 */
export function layOut(schemer: Schemer): Layout {
  const { outline, rules, homes } = schemer, area = areaOf(outline);
  const most = area > SEARCH_AREA ? COMPARED.large : clamp(SEARCH_AREA / area, COMPARED.fewest, COMPARED.most);
  const found: { scheme: Scheme; cost: number }[] = [];
  let missing: string | undefined;
  // The best of those found whose other tiers fit too. It leaves none to try again.
  const bestFound = (): Layout | undefined => {
    for (const { scheme } of found.splice(0).sort((a, b) => a.cost - b.cost)) {
      const layout = schemer.completed(scheme);
      if (typeof layout !== "string") return layout;
      missing = layout;
    }
  };
  for (
    const { network, variant, rank } of inTurn(networksOf(outline, rules, !homes)).take(Math.ceil(GIVE_UP_AREA / area))
  ) {
    const scheme = schemer.scheme(network, variant);
    if (typeof scheme === "string") missing ??= scheme;
    else found.push({ scheme, cost: scheme.waste + LATER_NETWORK * rank + LATER_TRY / 2 * variant });
    const enough = found.length >= most || found.some(({ cost }) => cost <= GOOD_ENOUGH + LATER_TRY * found.length);
    const layout = enough && bestFound();
    if (layout) return layout;
  }
  return bestFound() ?? refuse(outline, missing);
}

function refuse(outline: Polygon, missing: string | undefined): never {
  const { min, max } = boundsOf(outline.outer);
  const size = `${(max[0] - min[0]).toFixed(1)} by ${(max[1] - min[1]).toFixed(1)} m, ${areaOf(outline).toFixed(0)} m²`;
  throw new Refusal(
    `The footprint (${size}) is too small or too narrow: it has no room for ` +
      `${missing ? `the ${missing} beside a corridor` : "a corridor"}. ` +
      "Use a larger one, fewer storeys, a smaller plan.corridorWidth or the type house.",
  );
}

/** What to try, with the more promising networks sooner and more often. */
function* inTurn(networks: Iterator<Segment[]>): Generator<Try> {
  const known: Segment[][] = [];
  for (let round = 0; round < MOST_NETWORKS + MOST_VARIANTS - 1; round++) {
    const next = round < MOST_NETWORKS ? networks.next() : undefined;
    if (next && !next.done) known.push(next.value);
    for (let rank = Math.min(round, known.length - 1); rank >= 0; rank--) {
      if (round - rank < MOST_VARIANTS) yield { network: known[rank], rank, variant: round - rank };
    }
  }
}
