/** Written by `scripts/build-models.ts`. */
declare module '#generated/models/index' {
  /** By name, an import of the module whose default export is that model's file, gzipped and in base64. */
  export const MODEL_MODULES: Record<string, () => Promise<{ default: string }>>;
}
