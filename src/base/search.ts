/** How many of the indices below `count` pass the test, given that those that do come first. A binary search. */
export function countWhile(count: number, test: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
