/** The tags of Gimpel et al. 2011; docs/tagger.md says what they mean. Models store a tag's place in this list. */
// biome-ignore format: a line for each group: nominal, open class, closed class, Twitter, other
export const TAGS = [
  'N', 'O', '^', 'S', 'Z',
  'V', 'L', 'M', 'A', 'R', '!',
  'D', 'P', '&', 'T', 'X', 'Y',
  '#', '@', '~', 'U', 'E',
  '$', ',', 'G',
] as const;
export type Tag = (typeof TAGS)[number];
