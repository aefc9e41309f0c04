// It is defined in the lowest folder, so that the routers can refuse too.
export { Refusal } from "../geometry/refusal.ts";
