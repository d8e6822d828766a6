// Typed access to the arrays that the host lays out in memory. An array is its address.

export function get<T>(array: usize, index: i32): T {
  return load<T>(array + ((index as usize) << alignof<T>()));
}

export function set<T>(array: usize, index: i32, value: T): void {
  store<T>(array + ((index as usize) << alignof<T>()), value);
}

/** The address of element `index`. */
export function at<T>(array: usize, index: i32): usize {
  return array + ((index as usize) << alignof<T>());
}
