/** The most threads that a pool, a command or a search may be asked for. */
export const MOST_WORKERS = 256;
