/** Bad input, or a request that cannot be built. Its message is one sentence or two: the cause and the remedy. */
export class Refusal extends Error {
  /** Tells a refusal from a bug where `instanceof` cannot, as when it has come from a worker. */
  override readonly name: string = "Refusal";
}
