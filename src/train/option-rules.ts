import { describeType, UsageError } from '../base/errors.js';

/** What an option's value may be. `expected` completes the sentence "the option must be ...". */
export interface Rule {
  expected: string;
  accepts(value: unknown): boolean;
}

export type OptionRules = Readonly<Record<string, Rule>>;

export const FLAG: Rule = { expected: 'true or false', accepts: (value) => typeof value === 'boolean' };
export const TEXT: Rule = { expected: 'a string', accepts: (value) => typeof value === 'string' };
export const CALLBACK: Rule = { expected: 'a function', accepts: (value) => typeof value === 'function' };
export const OBJECT: Rule = { expected: 'an object', accepts: (value) => describeType(value) === 'object' };

export function numberFrom(least: number, most: number): Rule {
  return {
    expected: `a number from ${least} to ${most}`,
    accepts: (value) => typeof value === 'number' && value >= least && value <= most,
  };
}

export function integerFrom(least: number, most: number): Rule {
  return {
    expected: `a whole number from ${least} to ${most}`,
    accepts: (value) => Number.isInteger(value) && numberFrom(least, most).accepts(value),
  };
}

export function oneOf(choices: readonly unknown[]): Rule {
  return { expected: `one of ${choices.join(', ')}`, accepts: (value) => choices.includes(value) };
}

export function listOf(item: Rule): Rule {
  return {
    expected: `a list, each item ${item.expected}`,
    accepts: (value) => Array.isArray(value) && value.every(item.accepts),
  };
}

export const SEED: Rule = integerFrom(0, 2 ** 32 - 1);
export const DEFAULT_SEED = 1;

const LONGEST_QUOTE = 60;

/** A value as an error message quotes it. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, LONGEST_QUOTE));
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : describeType(value);
}

/** Refuses an option that has no rule or breaks it. Returns the options without the undefined ones. */
export function checkOptions<T extends object>(options: T, rules: OptionRules, owner: string): T {
  if (!OBJECT.accepts(options)) throw new UsageError(`the options must be an object, not ${describeType(options)}`);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(rules, name)) {
      throw new UsageError(`${owner} has no option ${quote(name)}; its options are ${Object.keys(rules).join(', ')}`);
    }
    if (!rules[name].accepts(value)) {
      throw new UsageError(`the option "${name}" must be ${rules[name].expected}, not ${quote(value)}`);
    }
  }
  return Object.fromEntries(given) as T;
}

/** Refuses the first of an option's `names` that is not `known`. */
export function checkNames(names: readonly string[], known: readonly string[], option: string): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new UsageError(`the option "${option}" names ${quote(unknown)}, which is none of: ${known.join(', ')}`);
}
