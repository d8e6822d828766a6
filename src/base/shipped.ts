/** The recipes, which are ways to build a model, and the models that the package ships. */

/** `adapt`: `train` takes it as `from`. `featureRows`: a learner reads its features. `stages`: it runs as five bolts. */
type Ability = 'adapt' | 'featureRows' | 'stages';

const ABILITIES = {
  default: ['adapt'],
  sentistorm: ['featureRows', 'stages'],
  sentiklue: ['featureRows'],
} satisfies Record<string, Ability[]>;

export type RecipeName = keyof typeof ABILITIES;
export const RECIPES = Object.keys(ABILITIES) as RecipeName[];

export function can(recipe: RecipeName, ability: Ability): boolean {
  return (ABILITIES[recipe] as Ability[]).includes(ability);
}

export function recipesThatCan(ability: Ability): RecipeName[] {
  return RECIPES.filter((recipe) => can(recipe, ability));
}

/** The sentiment models that `load` knows by name. A model's recipe is in its file. */
export const MODELS = ['default', 'sentistorm', 'sentiklue'] as const;
export type ModelName = (typeof MODELS)[number];

/** The files in `models/`. */
export const SHIPPED = [...MODELS, 'tagger'] as const;
export type ShippedName = (typeof SHIPPED)[number];

export function isShipped(name: unknown): name is ShippedName {
  return SHIPPED.includes(name as ShippedName);
}
