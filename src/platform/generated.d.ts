// Written by `scripts/model-modules.ts`.

declare module '#generated/models/index' {
  /** Each model but `accurate`, by name. */
  export const MODEL_PIECES: Record<string, import('./pieces.js').Piece[]>;
}

declare module '#generated/models/accurate-urls' {
  const urls: URL[];
  export default urls;
}
