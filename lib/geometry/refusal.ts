/** Bad input, or a request that cannot be built. Its message is one sentence or two: the cause and the remedy. */
export class Refusal extends Error {
  /** Tells it from a bug where `instanceof` cannot. */
  override readonly name: string = "Refusal";
}
