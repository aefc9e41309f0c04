// deno-fmt-ignore-file
// Written by `deno task reference` from the schema in options/schema.ts.
import type { Router } from "../routing/problem.ts";

/** What to generate. Every field is optional. */
export interface Options {
  /** The kind of building. Without it: a house, or whatever suits the footprint's size. */
  type?: "house" | "apartments" | "office" | "tower" | "factory" | "region";
  /** An integer or any text. Default: 1. */
  seed?: number | string;
  /** The building's name in exports. */
  name?: string;
  /** Occupied storeys above ground. Seeded without it. */
  storeys?: number;
  /** An outline in metres, x east and y north: a list of points, or what `readFootprints` returns. */
  footprint?: readonly (readonly [number, number])[] | {
    /** The outer face of the outside walls, in either winding. */
    outer: readonly (readonly [number, number])[];
    /** Courtyards. Default: []. */
    holes?: readonly (readonly (readonly [number, number])[])[];
    /** Its id in the file that it came from. */
    id?: string;
    /** Its storeys, where `storeys` is not given. */
    levels?: number;
    /** Its height in metres, which sets the storeys where neither `storeys` nor `levels` does. */
    height?: number;
    /** Where its point (0, 0) lies, in WGS 84 degrees. */
    geo?: {
      longitude: number;
      latitude: number;
    };
  };
  /** What lays the supply ducts of each storey. See docs/routing.md. Default: "search". */
  router?: "jog" | "jog-retry" | "search" | "random" | "exact" | Router;
  /** The plan and the roof of a house. */
  house?: {
    /** The outline, where no footprint is given. Seeded without it. */
    shape?: "rectangle" | "L" | "T" | "U";
    /** The area of the outline in m², where no footprint is given. Seeded without it. */
    area?: number;
    /** Without it, as many as suit the outline. */
    bedrooms?: number;
    /** In metres. Default: 2.45. */
    ceilingHeight?: number;
    /** In metres. Without it, 1.1 to 1.3 by the seed. */
    hallWidth?: number;
    /** Without it, whichever suits the plan. */
    stair?: "straight" | "half-turn";
    /** Room sizes by use, laid over `data/house_rooms.json`. */
    rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "office"]?: {
      /** The floor area to aim at, in m². */
      area?: number;
      /** The width to aim at or pass, in metres. */
      width?: number;
    } };
    /** A garage for one or two cars. Seeded without it. */
    garage?: boolean;
    /** A roofed porch before the front door. Seeded without it. */
    porch?: boolean;
    /** A terrace, with a glazed door from a day room. Seeded without it. */
    terrace?: boolean;
    /** Whether the kitchen is open to the living or the dining room. Seeded without it. */
    openKitchen?: boolean;
    /** A dining room of its own. Without one, the table stands in the kitchen or the living room. Seeded without it. */
    diningRoom?: boolean;
    /** A single-storey wing, where the house has upper floors. Seeded without it. */
    wing?: boolean;
    /** A bathroom that opens off a bedroom. Seeded without it. */
    ensuite?: boolean;
    /** A utility room. Seeded without it. */
    utility?: boolean;
    /** A study. Seeded without it. */
    study?: boolean;
    /** Fitted and walk-in wardrobes, in the bedrooms that have room for them. Seeded without it. */
    wardrobes?: boolean;
    /** The shape of the roof. Seeded without it. */
    roof?: "gabled" | "hipped";
    /** Of the roof, in degrees. Without it, 28 to 42 by the seed. */
    pitch?: number;
    /** The least clear height under the rafters at the eaves, in metres. It rises where a furnace needs the room. Default: 0.6. */
    kneeWall?: number;
    /** Of the roof past the walls, in metres. Default: 0.4. */
    overhang?: number;
    /** In metres. Default: 0.6. */
    rafterSpacing?: number;
    /** The most distance between attic posts, in metres. A smaller one puts more obstacles in the way of ducts. Default: 2.4. */
    postSpacing?: number;
    /** Seeded without it. */
    atticFloor?: "planks" | "plywood";
    /** What shows between the rafters. Seeded without it. */
    roofLining?: "planks" | "plywood" | "insulation" | "plaster";
  };
  /** The floors of apartments, offices and towers. */
  plan?: {
    /** Between the walls, in metres. Where no plan fits, a width up to 1.8 gives way to 1.4. Default: 1.8. */
    corridorWidth?: number;
    /** Along the corridor, in metres. Default: 3. */
    minRoomWidth?: number;
    /** Along the corridor, in metres. Default: 6. */
    maxRoomWidth?: number;
    /** The run of stair, lift and service rooms, in metres. A small floor gets a shorter one. Default: 12. */
    coreLength?: number;
    /** Rooms along corridors, around a ring with the core inside it, or flats around one landing. Without it, the seed chooses for a seeded outline, and a footprint gets a slab. */
    form?: "slab" | "central-core" | "point-block";
    /** Open offices beside closed rooms, nearly all open, or only closed rooms. A plain floor is cellular, with only one toilet room and a plant room in its core. Default: "mixed". */
    officeLayout?: "mixed" | "open" | "cellular" | "plain";
    /** Whether the entrance floor of an office has a lobby that is wide enough for a reception desk. Default: true. */
    reception?: boolean;
    /** How many lifts. Without it, as many as the floor area needs, and at least two from 8 storeys. */
    lifts?: number;
    /** What a tower holds above its base. Seeded without it. */
    towerUse?: "offices" | "homes";
    /** How far a tower's crown steps back, in metres. Default: 3. */
    setBack?: number;
    /** Room programs, laid field by field over `data/programs.json`. Shares and lists are replaced whole. */
    programs?: {
      office?: {
        /** In metres. */
        ceilingHeight?: number;
        corridor?: {
          /** What the corridor is called and furnished as. */
          use?: "corridor" | "lobby";
          /** Its width, in corridor widths. */
          widths?: number;
        };
        /** The shares of the uses of rooms with a window. That of `openOffice` is a share of their floor. */
        rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number };
        /** The shares of the uses of rooms without one. */
        innerRooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number };
        /** Multiplies the widths of its rooms. */
        roomScale?: number;
        /** The rooms beside the stair and the lift. */
        core?: readonly ("toilets" | "plant" | "storage" | "kitchen" | "kitchenette" | "bathroom" | "closet")[];
        /** With it, the floor is divided into apartments, and `rooms` only fills what none fits in. A field that is left out is the residential program's. */
        dwellings?: {
          /** The least area that an apartment aims at, in m². */
          smallest?: number;
          /** The most area that an apartment aims at, in m². */
          largest?: number;
          /** In one apartment. */
          mostBedrooms?: number;
          /** In m². */
          bedroomArea?: number;
          /** In m². */
          kitchenArea?: number;
          /** In m². */
          bathroomArea?: number;
        };
      };
      residential?: { ceilingHeight?: number; corridor?: { use?: "corridor" | "lobby"; widths?: number }; rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; innerRooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; roomScale?: number; core?: readonly ("toilets" | "plant" | "storage" | "kitchen" | "kitchenette" | "bathroom" | "closet")[]; dwellings?: { smallest?: number; largest?: number; mostBedrooms?: number; bedroomArea?: number; kitchenArea?: number; bathroomArea?: number } };
      lobby?: { ceilingHeight?: number; corridor?: { use?: "corridor" | "lobby"; widths?: number }; rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; innerRooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; roomScale?: number; core?: readonly ("toilets" | "plant" | "storage" | "kitchen" | "kitchenette" | "bathroom" | "closet")[]; dwellings?: { smallest?: number; largest?: number; mostBedrooms?: number; bedroomArea?: number; kitchenArea?: number; bathroomArea?: number } };
    };
  };
  /** The sizes and the rooms of flats. */
  flats?: {
    /** The shares of the sizes to aim at. A size that is left out is not built. */
    mix?: { [key in "studio" | "oneBedroom" | "twoBedrooms" | "threeBedrooms" | "fourBedrooms"]?: number };
    /** A kitchen that is open to the living or dining room: in every flat that has room, in none, or in a share of them. Seeded without it. */
    openKitchen?: boolean | number;
    /** A hall that leads to every bedroom: in every flat that has room, in none, or in a share of them. Seeded without it. */
    bedroomHall?: boolean | number;
    /** A second bathroom or a WC: in every flat that has room, in none, or in a share of them. Seeded without it. */
    secondToilet?: boolean | number;
    /** A second bathroom that opens off a bedroom: in every flat that has room, in none, or in a share of them. Seeded without it. */
    enSuite?: boolean | number;
    /** A store or a walk-in closet: in every flat that has room, in none, or in a share of them. Seeded without it. */
    store?: boolean | number;
    /** A utility room: in every flat that has room, in none, or in a share of them. Seeded without it. */
    utility?: boolean | number;
    /** A dining room: in every flat that has room, in none, or in a share of them. Seeded without it. */
    diningRoom?: boolean | number;
    /** A study: in every flat that has room, in none, or in a share of them. Seeded without it. */
    study?: boolean | number;
    /** A balcony, or a terrace on the ground floor: in every flat that has room, in none, or in a share of them. Seeded without it. */
    balcony?: boolean | number;
  };
  /** Doors between rooms. */
  doors?: {
    /** Of a room's door, in metres. Without it, 0.8 inside homes and 0.9 elsewhere. A short wall gets a narrower one. */
    width?: number;
    /** In metres. A low ceiling gets a lower one. Default: 2.1. */
    height?: number;
    /** Where a door stands in its wall. Without it, by a corner in homes and small rooms, and else in the middle. */
    position?: "middle" | "corner";
  };
  /** Windows in outside walls. */
  windows?: {
    /** The widest bay, in metres. Each wall has the fewest equal bays. Without it, by the room's use. */
    bay?: number;
    /** The wall that is left in each bay, in metres. Without it, a share of the bay by the room's use. */
    pier?: number;
    /** Above the floor, in metres. Without it, by the room's use. */
    sill?: number;
    /** In metres. A row that would reach above the ceiling is left out, and listed in `skipped`. Without it, by the room's use. */
    height?: number;
  };
  /** The weather that airflows are sized for. */
  climate?: {
    /** The design temperature outdoors in summer, in °C. Default: 33. */
    summer?: number;
    /** The design temperature outdoors in winter, in °C. Default: -10. */
    winter?: number;
    sun?: {
      /** Peak sun on glass that faces north, in W/m². Without it 120, or 350 south of the equator. */
      north?: number;
      /** Peak sun on glass that faces east, in W/m². Default: 550. */
      east?: number;
      /** Peak sun on glass that faces south, in W/m². Without it 350, or 120 south of the equator. */
      south?: number;
      /** Peak sun on glass that faces west, in W/m². Default: 550. */
      west?: number;
    };
    /** The share of the sun's heat that windows let in. Default: 0.4. */
    solarGain?: number;
    /** Air changes an hour through cracks, in rooms with an outside wall. Default: 0.35. */
    infiltration?: number;
    /** The temperatures at which rooms are kept, laid over `data/loads.json`. */
    indoors?: {
      /** In °C. 24 without it. */
      summer?: number;
      /** In °C. 21 without it. */
      winter?: number;
    };
    /** The temperatures of supply air that cools and heats, laid over `data/loads.json`. */
    supply?: {
      /** In °C. 13 without it. */
      cooling?: number;
      /** In °C. Without it 56 in a house, and 32 elsewhere. */
      heating?: number;
    };
    /** How much heat the envelope lets through, laid over `data/loads.json`. */
    uValues?: {
      /** In W/m²K. Without it 0.32 in a house, and 0.59 elsewhere. */
      wall?: number;
      /** In W/m²K. Without it 0.14 in a house, and 0.18 elsewhere. */
      roof?: number;
      /** Of the ground floor, in W/m²K. 0.16 without it. */
      floor?: number;
      /** In W/m²K. 1.7 without it. */
      window?: number;
    };
  };
  /** Air movers, duct sizes and the air that rooms need. */
  air?: {
    /** The kind of system. Without it, a furnace in a house, heat recovery in flats and VAV elsewhere. */
    system?: "furnace" | "heat-recovery" | "outdoor-air" | "vav";
    /** Where units stand. A house takes the first four, by the seed. Others take roof, or room above 10 storeys. */
    plant?: "attic" | "basement" | "crawlspace" | "closet" | "roof" | "room";
    /** The section of a house's ducts. Without it, a furnace's are round in one house in four, and others always. */
    shape?: "rectangular" | "round";
    /** The friction that ducts are sized for, in Pa/m. Without it, 0.4 for a furnace, 2 for mains to roof fans, else 0.8. */
    frictionRate?: number;
    /** The depth above ceilings that is free for ducts, in metres. Without it, what the airflow needs. */
    voidDepth?: number;
    /** How full of seeded beams, pipes and cable trays the space for ducts is, from 0 to 1. Without it, 0. */
    congestion?: number;
    /** The metres of duct that `search` spends to save a bend. Default: 1. */
    bendCost?: number;
    /** The standard duct sizes, in place of `data/duct_sizes.json`. */
    sizes?: {
      /** Of round ducts, in mm. The default is EN 1506. */
      diameters?: readonly (number)[];
      /** Of rectangular ducts, in mm. The default is EN 1505. */
      shortSides?: readonly (number)[];
      /** Each pairs with short sides down to a quarter of it. */
      longSides?: readonly (number)[];
    };
    /** Allowances by room use, laid over `data/room_air.json`. */
    rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "plant"]?: {
      /** For each 100 m². */
      people?: number;
      /** Outdoor air, in L/s. */
      perPerson?: number;
      /** Outdoor air, in L/s for each m². */
      perArea?: number;
      /** In W/m². */
      lights?: number;
      /** In W/m². */
      equipment?: number;
      /** In L/s for the room. */
      exhaust?: number;
    } };
    /** The figures of the rules of practice, laid over `data/air_rules.json`. */
    rules?: {
      /** The least distance from an exhaust outlet to an intake, in metres. */
      outletToIntake?: number;
      /** The height over an intake at which an outlet may be nearer, in metres. */
      outletAboveIntake?: number;
      /** The least distance from an exhaust outlet to a window or a door, in metres. */
      outletToOpening?: number;
      /** What public toilets extract for each fixture, in L/s. */
      toiletExtract?: number;
      /** What a cooker's hood extracts, in L/s. */
      hoodExtract?: number;
      /** What passes under a closed door, in L/s. More needs a transfer grille. */
      doorUndercut?: number;
      /** Around supply and return ducts in an attic, in metres. */
      atticInsulation?: number;
      /** Around supply and return ducts in a crawlspace, in metres. */
      crawlspaceInsulation?: number;
      /** The height of a roof from which its plant needs a hatch, in metres. */
      roofAccessHeight?: number;
      /** What a furnace's fan can give its ducts, filter and coil, in Pa. */
      furnacePressure?: number;
      /** The most rooms behind one VAV box. */
      roomsPerZone?: number;
      /** Across the face of a machine's hood, in m/s. */
      captureVelocity?: number;
      /** The least in a duct for fume, in m/s. */
      fumeVelocity?: number;
      /** The least in a duct for dust, in m/s. */
      dustVelocity?: number;
    };
    /** The rules of practice that the model is not held to. With `bare-duct`, ducts get no insulation. */
    waive?: readonly ("shared-dwelling-air" | "party-wall-duct" | "missing-fire-damper" | "outlet-near-intake" | "outlet-near-opening" | "crossed-return" | "excess-return" | "short-outdoor-air" | "weak-extract" | "missing-hood" | "bare-duct" | "plant-out-of-reach" | "missing-balancing-damper" | "no-return-path" | "missing-zone-control" | "undersized-unit" | "furnace-pressure" | "weak-capture")[];
  };
  /** The catalogue of furniture, and the rules that place it. */
  furniture?: {
    /** Kinds of piece, laid over `data/furniture_types.json`. A factory has only the pieces that `addFurnishing` adds. */
    types?: { [key in string]: {
      /** Its name in exports. The key without it. */
      name?: string;
      /** Furniture without it. */
      category?: "furniture" | "sanitary" | "appliance" | "tank" | "clutter";
      /** Width, depth and height, in metres. */
      size: readonly [number, number, number];
      /** In kg. */
      mass: number;
      /** In W. None without it. */
      heatGain?: number;
      /** The floor that stays free in front of it, in metres. 0.6 without it. */
      clear?: number;
      /** One wooden box without it. */
      parts?: readonly ({
        /** A box without it. A cylinder stands upright. */
        shape?: "box" | "cylinder";
        /** From `data/materials.json`. */
        material: string;
        /** From the middle of the footprint. The front is +y. */
        centre: readonly [number, number, number];
        /** In metres. */
        size: readonly [number, number, number];
        /** Repeats the part on the other side, as legs are. */
        mirror?: "x" | "y" | "xy";
      })[];
    } };
    /** Pieces that stand together, laid over `data/furniture_rules.json`. */
    groups?: { [key in string]: {
      /** The floor that stays free in front, and behind when it stands in the open, in metres. */
      clear: number;
      /** The floor that stays free on each side, in metres. */
      sides?: number;
      /** Whether it may also stand with left and right exchanged. */
      mirror?: boolean;
      /** What stands together. */
      pieces: readonly ({
        /** A type. */
        kind: string;
        /** Its middle. The group faces +y. */
        at?: readonly [number, number];
        /** +y, −x, −y or +x. The front without it. */
        faces?: "front" | "left" | "back" | "right";
        /** Whether the group may stand without it. */
        optional?: boolean;
      })[];
    } };
    /** The rules for a use, in place of those in `data/furniture_rules.json`. An empty list leaves it bare. */
    rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "stair" | "lift" | "shaft" | "closet" | "storage" | "plant" | "garage" | "attic" | "basement" | "crawlspace" | "balcony" | "terrace" | "porch"]?: readonly ({
      /** A type or a group, or the first of a list that fits. */
      piece: string | readonly (string)[];
      /** Where it may stand, in order of choice. Against a wall without it. `scatter` and `clusters` stand alone. */
      place?: readonly ("wall" | "corner" | "back" | "centre" | "rows" | "parked" | "clusters" | "scatter")[];
      /** Whether it goes in before the ducts. Without it, only a rule that places a cooker or a toilet does. */
      fixed?: boolean;
      /** Whether earlier pieces move to make room for the first one. */
      essential?: boolean;
      /** How many. With `perArea`, the fewest. One without it. */
      count?: number;
      /** One for each so many m². */
      perArea?: number;
      /** The most that `perArea` gives. */
      max?: number;
      /** Whether fewer than that will do, so that only none at all is `skipped`. */
      fill?: boolean;
      /** Only in rooms of at least so many m². */
      minArea?: number;
      /** Only in rooms under so many m². */
      maxArea?: number;
      /** Only where the home, or else the storey, has no room of these uses. */
      unless?: readonly ("living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "stair" | "lift" | "shaft" | "closet" | "storage" | "plant" | "garage" | "attic" | "basement" | "crawlspace" | "balcony" | "terrace" | "porch")[];
      /** Only in a home that has none of these types yet. */
      homeLacks?: readonly (string)[];
      /** Only in rooms with a door or an archway to one of these uses. `outside` is the way out of the home or the building. */
      opensTo?: readonly (string)[];
      /** Only in these types of building. */
      buildings?: readonly ("house" | "apartments" | "office" | "tower")[];
      /** Only in rooms that the rule before it, and its own forerunners, pass over. */
      otherwise?: boolean;
      /** Only where the room has none of these types yet. It does not hold back an essential piece. */
      lacking?: readonly (string)[];
      /** The share of rooms that get it. */
      chance?: number;
      /** What it is drawn to: window, door, entrance, kitchen, corner, middle, or a type. */
      near?: readonly (string)[];
      /** What it shuns, from the same list. */
      awayFrom?: readonly (string)[];
      /** The types that it stands opposite. */
      facing?: readonly (string)[];
      /** The types of which it must touch one, side by side. */
      beside?: readonly (string)[];
      /** What goes in with it, against a wall 2 to 4 m ahead, as a television does. */
      opposite?: string | readonly (string)[];
    })[] };
    /** More rules for a use, which follow those that it has. */
    extra?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "stair" | "lift" | "shaft" | "closet" | "storage" | "plant" | "garage" | "attic" | "basement" | "crawlspace" | "balcony" | "terrace" | "porch"]?: readonly ({ piece: string | readonly (string)[]; place?: readonly ("wall" | "corner" | "back" | "centre" | "rows" | "parked" | "clusters" | "scatter")[]; fixed?: boolean; essential?: boolean; count?: number; perArea?: number; max?: number; fill?: boolean; minArea?: number; maxArea?: number; unless?: readonly ("living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "stair" | "lift" | "shaft" | "closet" | "storage" | "plant" | "garage" | "attic" | "basement" | "crawlspace" | "balcony" | "terrace" | "porch")[]; homeLacks?: readonly (string)[]; opensTo?: readonly (string)[]; buildings?: readonly ("house" | "apartments" | "office" | "tower")[]; otherwise?: boolean; lacking?: readonly (string)[]; chance?: number; near?: readonly (string)[]; awayFrom?: readonly (string)[]; facing?: readonly (string)[]; beside?: readonly (string)[]; opposite?: string | readonly (string)[] })[] };
    /** Types that are never placed, such as `car` or `bath`. A rule then takes its next choice. */
    without?: readonly (string)[];
  };
  /** The user's own space, for the type `region`. */
  region?: {
    /** The space that ducts stay in: a box, a prism, a cylinder or a mesh, which may be open. */
    volume: {
      shape: "box";
      centre: readonly [number, number, number];
      size: readonly [number, number, number];
      /** Anticlockwise about z, in radians, within one turn either way. Default: 0. */
      angle?: number;
    } | {
      shape: "prism";
      outline: readonly (readonly [number, number])[] | {
        outer: readonly (readonly [number, number])[];
        /** Default: []. */
        holes?: readonly (readonly (readonly [number, number])[])[];
      };
      /** Default: 0. */
      base?: number;
      height: number;
    } | {
      shape: "cylinder";
      from: readonly [number, number, number];
      to: readonly [number, number, number];
      radius: number;
    } | {
      shape: "mesh";
      /** The x, y and z of each vertex, z up. */
      positions: readonly (number)[];
      /** Three vertices for each triangle. */
      indices: readonly (number)[];
    };
    /** What ducts go around, or end on. Default: []. */
    obstacles?: readonly ({
      name?: string;
      volume: { shape: "box"; centre: readonly [number, number, number]; size: readonly [number, number, number]; angle?: number } | { shape: "prism"; outline: readonly (readonly [number, number])[] | { outer: readonly (readonly [number, number])[]; holes?: readonly (readonly (readonly [number, number])[])[] }; base?: number; height: number } | { shape: "cylinder"; from: readonly [number, number, number]; to: readonly [number, number, number]; radius: number } | { shape: "mesh"; positions: readonly (number)[]; indices: readonly (number)[] };
      /** Whether a duct may end on it. Without it, only a mesh that is the walls around the region is connecting. */
      connecting?: boolean;
      /** Default: "concrete". */
      material?: string;
    })[];
    /** Trunks start where these overlap the boundary or a connecting obstacle. Without it, at one end of the region. */
    starts?: readonly ({ shape: "box"; centre: readonly [number, number, number]; size: readonly [number, number, number]; angle?: number } | { shape: "prism"; outline: readonly (readonly [number, number])[] | { outer: readonly (readonly [number, number])[]; holes?: readonly (readonly (readonly [number, number])[])[] }; base?: number; height: number } | { shape: "cylinder"; from: readonly [number, number, number]; to: readonly [number, number, number]; radius: number } | { shape: "mesh"; positions: readonly (number)[]; indices: readonly (number)[] })[];
    /** Where trunks end. Without it, at the other end. */
    ends?: readonly ({ shape: "box"; centre: readonly [number, number, number]; size: readonly [number, number, number]; angle?: number } | { shape: "prism"; outline: readonly (readonly [number, number])[] | { outer: readonly (readonly [number, number])[]; holes?: readonly (readonly (readonly [number, number])[])[] }; base?: number; height: number } | { shape: "cylinder"; from: readonly [number, number, number]; to: readonly [number, number, number]; radius: number } | { shape: "mesh"; positions: readonly (number)[]; indices: readonly (number)[] })[];
    /** The height over floors that ducts and vents leave free, in metres. Without it, 2.1 where the region is high enough. */
    headroom?: number;
  };
  /** How ducts are grown, in the types `region` and `factory`. */
  ducts?: {
    /** The side of a grid cell, in metres. Without it, 0.25, or more in a large region. */
    spacing?: number;
    /** The least gap around a duct, in metres. Default: 0.08. */
    clearance?: number;
    /** The cost of a metre of duct, as [distance, cost] stops. Distance is 0 at a wall and 1 farthest from any. Default: [[0,3],[0.5,1]]. */
    ramp?: readonly (readonly [number, number])[];
    /** Whether trunks narrow as branches take their air. Default: true. */
    taper?: boolean;
    /** Level 0, from the start regions to the end regions. */
    trunks?: {
      /** The most ducts of this level. Without it, what suits the floor area. A factory gets more trunks if its air needs them. */
      count?: number;
      /** Seeded without it. */
      shape?: "round" | "rectangular";
      /** A diameter or a width in metres, or [width, height]. Without it, 0.63 for trunks, or what a factory's air needs, and less at each level. */
      size?: number | readonly [number, number];
      /** The metres of duct that the search spends to save a turn. Without it, 6, or 0.5 for flexible ducts. */
      turnCost?: number;
      /** How right angles are eased. Default: "radius". */
      elbows?: "radius" | "chamfer";
      /** Round hose on a smoothed path. Without it, only some factories have it. */
      flexible?: boolean;
      /** The thickness of the wrap on straight ducts, in metres. Without it, only some factories have one. */
      insulation?: number;
      /** The chance that a metre of wrap has a cut or a tear. Default: 0.3. */
      damage?: number;
      /** How many of each module the level gets. Without it, each trunk gets a filter, a damper or a silencer. */
      modules?: { [key in "fan" | "filter" | "damper" | "silencer" | "pump"]?: number };
    };
    /** Level 1, from the trunks to the boundary or a connecting obstacle. */
    branches?: { count?: number; shape?: "round" | "rectangular"; size?: number | readonly [number, number]; turnCost?: number; elbows?: "radius" | "chamfer"; flexible?: boolean; insulation?: number; damage?: number; modules?: { [key in "fan" | "filter" | "damper" | "silencer" | "pump"]?: number } };
    /** Levels 2 and up, each off the one before. Default: []. */
    furtherLevels?: readonly ({ count?: number; shape?: "round" | "rectangular"; size?: number | readonly [number, number]; turnCost?: number; elbows?: "radius" | "chamfer"; flexible?: boolean; insulation?: number; damage?: number; modules?: { [key in "fan" | "filter" | "damper" | "silencer" | "pump"]?: number } })[];
    vents?: {
      /** The most drops from the trunks. Without it, two for each trunk. */
      count?: number;
      /** The diameter of a drop, in metres. Without it, 0.25, or less off a small trunk. */
      size?: number;
      /** Of the outlets over the region's bottom, in metres. Default: 0. */
      height?: number;
    };
    rust?: {
      /** Rust from wetness, as [wetness, rust] stops. Default: [[0.3,0],[0.85,1]]. */
      ramp?: readonly (readonly [number, number])[];
      /** How far wetness spreads along a duct, in metres. Default: 0.4. */
      blur?: number;
      /** 0 is even rain, and 1 a roof with seeded leaks. Default: 0.9. */
      patchiness?: number;
    };
  };
  /** The hall of the type `factory`. */
  factory?: {
    /** In metres, where no footprint is given. Seeded from 30 to 54 without it. */
    length?: number;
    /** In metres, where no footprint is given. Seeded from 18 to 30 without it. */
    width?: number;
    /** To the roof, in metres. Seeded from 8 to 10 without it. */
    height?: number;
    /** The share of work places that hold a machine or a tank. Default: 0.8. */
    density?: number;
  };
}

/** Options with their defaults filled in. Choices that are left to the seed stay unset. */
export type ResolvedOptions = {
  type?: "house" | "apartments" | "office" | "tower" | "factory" | "region";
  seed: string;
  name?: string;
  storeys?: number;
  footprint?: { outer: readonly (readonly [number, number])[]; holes: readonly (readonly (readonly [number, number])[])[]; id?: string; levels?: number; height?: number; geo?: { longitude: number; latitude: number } };
  router: "jog" | "jog-retry" | "search" | "random" | "exact" | Router;
  house: { shape?: "rectangle" | "L" | "T" | "U"; area?: number; bedrooms?: number; ceilingHeight: number; hallWidth?: number; stair?: "straight" | "half-turn"; rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "office"]?: { area?: number; width?: number } }; garage?: boolean; porch?: boolean; terrace?: boolean; openKitchen?: boolean; diningRoom?: boolean; wing?: boolean; ensuite?: boolean; utility?: boolean; study?: boolean; wardrobes?: boolean; roof?: "gabled" | "hipped"; pitch?: number; kneeWall: number; overhang: number; rafterSpacing: number; postSpacing: number; atticFloor?: "planks" | "plywood"; roofLining?: "planks" | "plywood" | "insulation" | "plaster" };
  plan: { corridorWidth: number; minRoomWidth: number; maxRoomWidth: number; coreLength: number; form?: "slab" | "central-core" | "point-block"; officeLayout: "mixed" | "open" | "cellular" | "plain"; reception: boolean; lifts?: number; towerUse?: "offices" | "homes"; setBack: number; programs?: { office?: { ceilingHeight?: number; corridor?: { use?: "corridor" | "lobby"; widths?: number }; rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; innerRooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; roomScale?: number; core?: readonly ("toilets" | "plant" | "storage" | "kitchen" | "kitchenette" | "bathroom" | "closet")[]; dwellings?: { smallest?: number; largest?: number; mostBedrooms?: number; bedroomArea?: number; kitchenArea?: number; bathroomArea?: number } }; residential?: { ceilingHeight?: number; corridor?: { use?: "corridor" | "lobby"; widths?: number }; rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; innerRooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; roomScale?: number; core?: readonly ("toilets" | "plant" | "storage" | "kitchen" | "kitchenette" | "bathroom" | "closet")[]; dwellings?: { smallest?: number; largest?: number; mostBedrooms?: number; bedroomArea?: number; kitchenArea?: number; bathroomArea?: number } }; lobby?: { ceilingHeight?: number; corridor?: { use?: "corridor" | "lobby"; widths?: number }; rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; innerRooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "closet" | "storage" | "plant"]?: number }; roomScale?: number; core?: readonly ("toilets" | "plant" | "storage" | "kitchen" | "kitchenette" | "bathroom" | "closet")[]; dwellings?: { smallest?: number; largest?: number; mostBedrooms?: number; bedroomArea?: number; kitchenArea?: number; bathroomArea?: number } } } };
  flats: { mix?: { [key in "studio" | "oneBedroom" | "twoBedrooms" | "threeBedrooms" | "fourBedrooms"]?: number }; openKitchen?: boolean | number; bedroomHall?: boolean | number; secondToilet?: boolean | number; enSuite?: boolean | number; store?: boolean | number; utility?: boolean | number; diningRoom?: boolean | number; study?: boolean | number; balcony?: boolean | number };
  doors: { width?: number; height: number; position?: "middle" | "corner" };
  windows: { bay?: number; pier?: number; sill?: number; height?: number };
  climate: { summer: number; winter: number; sun: { north?: number; east: number; south?: number; west: number }; solarGain: number; infiltration: number; indoors?: { summer?: number; winter?: number }; supply?: { cooling?: number; heating?: number }; uValues?: { wall?: number; roof?: number; floor?: number; window?: number } };
  air: { system?: "furnace" | "heat-recovery" | "outdoor-air" | "vav"; plant?: "attic" | "basement" | "crawlspace" | "closet" | "roof" | "room"; shape?: "rectangular" | "round"; frictionRate?: number; voidDepth?: number; congestion?: number; bendCost: number; sizes?: { diameters: (number)[]; shortSides: (number)[]; longSides: (number)[] }; rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "plant"]?: { people?: number; perPerson?: number; perArea?: number; lights?: number; equipment?: number; exhaust?: number } }; rules?: { outletToIntake?: number; outletAboveIntake?: number; outletToOpening?: number; toiletExtract?: number; hoodExtract?: number; doorUndercut?: number; atticInsulation?: number; crawlspaceInsulation?: number; roofAccessHeight?: number; furnacePressure?: number; roomsPerZone?: number; captureVelocity?: number; fumeVelocity?: number; dustVelocity?: number }; waive?: ("shared-dwelling-air" | "party-wall-duct" | "missing-fire-damper" | "outlet-near-intake" | "outlet-near-opening" | "crossed-return" | "excess-return" | "short-outdoor-air" | "weak-extract" | "missing-hood" | "bare-duct" | "plant-out-of-reach" | "missing-balancing-damper" | "no-return-path" | "missing-zone-control" | "undersized-unit" | "furnace-pressure" | "weak-capture")[] };
  furniture: { types?: { [key in string]: { name?: string; category?: "furniture" | "sanitary" | "appliance" | "tank" | "clutter"; size: readonly [number, number, number]; mass: number; heatGain?: number; clear?: number; parts?: readonly ({ shape?: "box" | "cylinder"; material: string; centre: readonly [number, number, number]; size: readonly [number, number, number]; mirror?: "x" | "y" | "xy" })[] } }; groups?: { [key in string]: { clear: number; sides?: number; mirror?: boolean; pieces: readonly ({ kind: string; at?: readonly [number, number]; faces?: "front" | "left" | "back" | "right"; optional?: boolean })[] } }; rooms?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "stair" | "lift" | "shaft" | "closet" | "storage" | "plant" | "garage" | "attic" | "basement" | "crawlspace" | "balcony" | "terrace" | "porch"]?: readonly ({ piece: string | readonly (string)[]; place?: readonly ("wall" | "corner" | "back" | "centre" | "rows" | "parked" | "clusters" | "scatter")[]; fixed?: boolean; essential?: boolean; count?: number; perArea?: number; max?: number; fill?: boolean; minArea?: number; maxArea?: number; unless?: readonly ("living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "stair" | "lift" | "shaft" | "closet" | "storage" | "plant" | "garage" | "attic" | "basement" | "crawlspace" | "balcony" | "terrace" | "porch")[]; homeLacks?: readonly (string)[]; opensTo?: readonly (string)[]; buildings?: readonly ("house" | "apartments" | "office" | "tower")[]; otherwise?: boolean; lacking?: readonly (string)[]; chance?: number; near?: readonly (string)[]; awayFrom?: readonly (string)[]; facing?: readonly (string)[]; beside?: readonly (string)[]; opposite?: string | readonly (string)[] })[] }; extra?: { [key in "living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "stair" | "lift" | "shaft" | "closet" | "storage" | "plant" | "garage" | "attic" | "basement" | "crawlspace" | "balcony" | "terrace" | "porch"]?: readonly ({ piece: string | readonly (string)[]; place?: readonly ("wall" | "corner" | "back" | "centre" | "rows" | "parked" | "clusters" | "scatter")[]; fixed?: boolean; essential?: boolean; count?: number; perArea?: number; max?: number; fill?: boolean; minArea?: number; maxArea?: number; unless?: readonly ("living" | "dining" | "kitchen" | "bedroom" | "bathroom" | "hall" | "corridor" | "lobby" | "office" | "meeting" | "shop" | "toilets" | "workshop" | "wc" | "utility" | "kitchenette" | "openOffice" | "stair" | "lift" | "shaft" | "closet" | "storage" | "plant" | "garage" | "attic" | "basement" | "crawlspace" | "balcony" | "terrace" | "porch")[]; homeLacks?: readonly (string)[]; opensTo?: readonly (string)[]; buildings?: readonly ("house" | "apartments" | "office" | "tower")[]; otherwise?: boolean; lacking?: readonly (string)[]; chance?: number; near?: readonly (string)[]; awayFrom?: readonly (string)[]; facing?: readonly (string)[]; beside?: readonly (string)[]; opposite?: string | readonly (string)[] })[] }; without?: readonly (string)[] };
  region?: { volume: { shape: "box"; centre: readonly [number, number, number]; size: readonly [number, number, number]; angle: number } | { shape: "prism"; outline: { outer: readonly (readonly [number, number])[]; holes: readonly (readonly (readonly [number, number])[])[] }; base: number; height: number } | { shape: "cylinder"; from: readonly [number, number, number]; to: readonly [number, number, number]; radius: number } | { shape: "mesh"; positions: readonly (number)[]; indices: readonly (number)[] }; obstacles: readonly ({ name?: string; volume: { shape: "box"; centre: readonly [number, number, number]; size: readonly [number, number, number]; angle: number } | { shape: "prism"; outline: { outer: readonly (readonly [number, number])[]; holes: readonly (readonly (readonly [number, number])[])[] }; base: number; height: number } | { shape: "cylinder"; from: readonly [number, number, number]; to: readonly [number, number, number]; radius: number } | { shape: "mesh"; positions: readonly (number)[]; indices: readonly (number)[] }; connecting?: boolean; material: string })[]; starts?: readonly ({ shape: "box"; centre: readonly [number, number, number]; size: readonly [number, number, number]; angle: number } | { shape: "prism"; outline: { outer: readonly (readonly [number, number])[]; holes: readonly (readonly (readonly [number, number])[])[] }; base: number; height: number } | { shape: "cylinder"; from: readonly [number, number, number]; to: readonly [number, number, number]; radius: number } | { shape: "mesh"; positions: readonly (number)[]; indices: readonly (number)[] })[]; ends?: readonly ({ shape: "box"; centre: readonly [number, number, number]; size: readonly [number, number, number]; angle: number } | { shape: "prism"; outline: { outer: readonly (readonly [number, number])[]; holes: readonly (readonly (readonly [number, number])[])[] }; base: number; height: number } | { shape: "cylinder"; from: readonly [number, number, number]; to: readonly [number, number, number]; radius: number } | { shape: "mesh"; positions: readonly (number)[]; indices: readonly (number)[] })[]; headroom?: number };
  ducts: { spacing?: number; clearance: number; ramp: readonly (readonly [number, number])[]; taper: boolean; trunks: { count?: number; shape?: "round" | "rectangular"; size?: number | readonly [number, number]; turnCost?: number; elbows: "radius" | "chamfer"; flexible?: boolean; insulation?: number; damage: number; modules?: { [key in "fan" | "filter" | "damper" | "silencer" | "pump"]?: number } }; branches: { count?: number; shape?: "round" | "rectangular"; size?: number | readonly [number, number]; turnCost?: number; elbows: "radius" | "chamfer"; flexible?: boolean; insulation?: number; damage: number; modules?: { [key in "fan" | "filter" | "damper" | "silencer" | "pump"]?: number } }; furtherLevels: readonly ({ count?: number; shape?: "round" | "rectangular"; size?: number | readonly [number, number]; turnCost?: number; elbows: "radius" | "chamfer"; flexible?: boolean; insulation?: number; damage: number; modules?: { [key in "fan" | "filter" | "damper" | "silencer" | "pump"]?: number } })[]; vents: { count?: number; size?: number; height: number }; rust: { ramp: readonly (readonly [number, number])[]; blur: number; patchiness: number } };
  factory: { length?: number; width?: number; height?: number; density: number };
};
