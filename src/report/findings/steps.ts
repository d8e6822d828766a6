/** The lengths of period that time is cut into. All is in UTC. */
import { DAY, HOUR, MINUTE } from '../../records/times.js';

export interface Step {
  name: string;
  /** The number of the period that holds a time; the next period has the next number. */
  periodOf(time: number): number;
  startOf(period: number): number;
  /** A period's name, from its start in ISO 8601. */
  spell(start: string): string;
}

const FIRST_MONDAY = 4 * DAY;

function fixed(name: string, length: number, origin = 0): Step {
  return {
    name,
    periodOf: (time) => Math.floor((time - origin) / length),
    startOf: (period) => origin + period * length,
    spell: (start) => (length < DAY ? start.slice(0, 16).replace('T', ' ') : start.slice(0, 10)),
  };
}

function calendar(name: string, months: number, spell: Step['spell']): Step {
  return {
    name,
    periodOf(time) {
      const date = new Date(time);
      return Math.floor((12 * date.getUTCFullYear() + date.getUTCMonth()) / months);
    },
    startOf: (period) => Date.UTC(Math.floor((period * months) / 12), (period * months) % 12),
    spell,
  };
}

export const BY_MINUTE = fixed('minute', MINUTE);
export const BY_HOUR = fixed('hour', HOUR);
export const BY_DAY = fixed('day', DAY);
export const BY_MONTH = calendar('month', 1, (start) => start.slice(0, 7));

/** From the finest. */
export const STEPS = [
  BY_MINUTE,
  fixed('10 minutes', 10 * MINUTE),
  BY_HOUR,
  BY_DAY,
  fixed('week', 7 * DAY, FIRST_MONDAY),
  BY_MONTH,
  calendar('quarter', 3, (start) => `${start.slice(0, 4)} Q${Math.ceil(Number(start.slice(5, 7)) / 3)}`),
  calendar('year', 12, (start) => start.slice(0, 4)),
];

export function nameOfPeriod(step: Step, period: number): string {
  return step.spell(new Date(step.startOf(period)).toISOString());
}
