/** The recipes, which are ways to build a model, and the models that the package ships. */

/** `adapt`: `train` takes it as `from`. `featureRows`: a learner reads its features. `stages`: it runs as five bolts. */
type Ability = 'adapt' | 'featureRows' | 'stages';

interface Traits {
  abilities: Ability[];
  /** About how many microseconds a tweet takes when nothing is skipped. Pools and services size their work by it. */
  cost: number;
}

const TRAITS = {
  default: { abilities: ['adapt'], cost: 2 },
  accurate: { abilities: ['adapt'], cost: 4000 },
  sentistorm: { abilities: ['featureRows', 'stages'], cost: 20 },
  sentiklue: { abilities: ['featureRows'], cost: 10 },
} satisfies Record<string, Traits>;

export type RecipeName = keyof typeof TRAITS;
export const RECIPES = Object.keys(TRAITS) as RecipeName[];

export function can(recipe: RecipeName, ability: Ability): boolean {
  return (TRAITS[recipe] as Traits).abilities.includes(ability);
}

export function recipesThatCan(ability: Ability): RecipeName[] {
  return RECIPES.filter((recipe) => can(recipe, ability));
}

/** The characters of the tweet that a cost is for. */
export const TWEET_LENGTH = 100;

export function costOf(recipe: RecipeName): number {
  return TRAITS[recipe].cost;
}

/** The sentiment models that `load` knows by name. A model's recipe is in its file. */
export const MODELS = ['default', 'accurate', 'sentistorm', 'sentiklue'] as const;
export type ModelName = (typeof MODELS)[number];

/** The files in `models/`. */
export const SHIPPED = [...MODELS, 'tagger'] as const;
export type ShippedName = (typeof SHIPPED)[number];

export function isShipped(name: unknown): name is ShippedName {
  return SHIPPED.includes(name as ShippedName);
}
