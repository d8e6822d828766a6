/** The recipes. Each is also the name of a shipped model. */
export const RECIPES = ['default', 'sentistorm', 'sentiklue'] as const;
export type RecipeName = (typeof RECIPES)[number];

/** The files in `models/`. */
export const SHIPPED = [...RECIPES, 'tagger'] as const;
export type ShippedName = (typeof SHIPPED)[number];

export function isShipped(name: unknown): name is ShippedName {
  return SHIPPED.includes(name as ShippedName);
}
