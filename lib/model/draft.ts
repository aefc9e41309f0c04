/** A part of the model that is still being filled in. */
export type Draft<T> = { -readonly [K in keyof T]: T[K] };
