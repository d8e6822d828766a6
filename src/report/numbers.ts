/** 1234567 as "1,234,567". `toLocaleString` would add tens of milliseconds to a short run. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 row", "2,000 rows". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A share from 0 to 1 as a percentage, without the sign. */
export function points(share: number, decimals = 1): string {
  return (100 * share).toFixed(decimals);
}

export function signed(value: number, decimals = 2): string {
  const size = Math.abs(value).toFixed(decimals);
  return `${value < 0 && Number(size) > 0 ? '-' : '+'}${size}`;
}

/** Wilson's 95% interval of a share of `count` things. */
export function shareInterval(share: number, count: number): [low: number, high: number] {
  const pull = 1.96 ** 2 / count;
  const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4);
  return [Math.max((share + pull / 2 - reach) / (1 + pull), 0), Math.min((share + pull / 2 + reach) / (1 + pull), 1)];
}
