const LOCALE = 'en';
const wholes = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const percentages = new Intl.NumberFormat(LOCALE, { style: 'percent', minimumFractionDigits: 1 });
const scores = new Intl.NumberFormat(LOCALE, {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: 'exceptZero',
});

export const whole = wholes.format;
export const percent = percentages.format;

export function signed(score: number): string {
  return scores.format(score).replace('-', '−');
}
